// Package generate makes scenarios from a seed or from a fuzzer's bytes.
//
// Each scenario switches on a few features and leaves the rest off, and its cluster
// is tiny, so that its steps collide. Only what a real cluster could show is made.
package generate

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
)

// AnyLength, as Config.Steps, draws a length for each scenario.
const AnyLength = -1

// Config says what the target and the user add to the generator's own material.
type Config struct {
	// Steps is the exact number of steps, pauses aside, or AnyLength.
	Steps int
	Start []scenario.Manifest
	// Profiles lists the scheduler names that the target serves.
	Profiles []string
	// Points lists the target's pause points.
	Points []string
	// Dialect is what the target's kind of scheduler adds.
	Dialect Additions
	// Extras names the optional subjects that the target can take.
	Extras []string
	// Gates lets in the fields that an API takes only with a feature gate.
	Gates history.Gates

	PodLabels, PodAnnotations, NodeLabels []Choice
	Resources                             []v1.ResourceName
	CustomSteps                           []string
	// Hooks may change each new pod, node and custom resource.
	Hooks []func(target.Choices, scenario.Object)

	studied studied
}

// Choice is a key and the values that it may take.
type Choice struct {
	Key    string
	Values []string
}

// Mode says whether a scenario may have faults.
type Mode int

// The modes. A calm scenario has no faults and settles after each step, so that the
// strict forms of the rules apply.
const (
	Either Mode = iota
	Calm
	Faulty
)

// FromSeed returns the scenario of a seed.
func FromSeed(config Config, seed uint64, mode Mode) scenario.Scenario {
	random := rand.New(rand.NewPCG(seed, 0x5c4ed5a4e))
	length := config.Steps
	if length == AnyLength {
		// Starting a scheduler costs as much as 25 steps, and the first few only set the scene. Much longer
		// scenarios than these add little, since the cluster stays small.
		length = 10 + random.IntN(12+random.IntN(56))
	}
	s := scenario.Scenario{Seed: random.Uint32()}
	g := open(config, &s, mode)
	if g.random = random; config.Steps == AnyLength {
		length = max(length, len(s.Steps)+8)
	}
	s.Steps = g.extend(s.Steps, length)
	return s
}

// variationBits is the low part of a scenario's seed. The rest picks its features and its opening
// steps, so that whoever has the scenario can go on with more of the same.
const variationBits = 8

// open gives a scenario the start and the opening steps of its seed.
func open(config Config, s *scenario.Scenario, mode Mode) *Generator {
	mix := s.Seed >> variationBits
	g := &Generator{Config: config, random: rand.New(rand.NewPCG(uint64(mix), 0x6d6978))}
	setup := g.drawMix(mode, s, mix)
	g.random, s.Steps = rand.New(rand.NewPCG(uint64(mix), 0x6f70656e)), nil
	for _, do := range setup {
		s.Steps = append(s.Steps, g.track(do(g)))
	}
	return g
}

// extend returns that many steps, pauses aside: the given ones, and then new ones.
func (g *Generator) extend(steps []scenario.Step, length int) []scenario.Step {
	count := 0
	for i, step := range steps {
		if count == length {
			return steps[:i]
		} else if step.Pause == nil {
			count++
		}
	}
	for ; count < length; count++ {
		steps = g.appendStep(steps)
	}
	return steps
}

func (g *Generator) owesSettle(steps []scenario.Step) bool {
	return g.calm && len(steps) > 0 && steps[len(steps)-1].Settle == nil
}

// appendStep adds one step, and may put a pause before it.
func (g *Generator) appendStep(steps []scenario.Step) []scenario.Step {
	if g.owesSettle(steps) {
		return append(steps, settle)
	}
	if pause := g.blindPause(); pause != nil {
		steps = append(steps, scenario.Step{Pause: pause})
	}
	return append(steps, g.step())
}

var settle = scenario.Step{Settle: &struct{}{}}

// Generator holds the mix of one scenario, and what its steps have created so far.
// It cannot know what the scheduler will bind or evict.
type Generator struct {
	Config
	// Draws come from random or, if that is nil, from the bytes that are left of this step's record.
	random   *rand.Rand
	record   []byte
	calm     bool
	features []*Feature
	moves    []Move
	// MaxPods and maxNodes bound the names in use.
	MaxPods, maxNodes int
	// replacements is how much MaxPods has grown for pods that are terminating.
	replacements int
	// queued holds the steps that the last move has left to follow it.
	queued []scenario.Step

	// reserved holds the names that steps after these will create.
	reserved []string

	Pods       []podState
	nodes      []string
	Namespaces []string
	teams      teamState
	Classes    []string
	budgets    []scenario.Ref
	// made says which other objects there are.
	made map[scenario.Ref]bool
	// custom lists those of the user's kinds.
	custom []scenario.Ref
	// These add to the Config's keys. Others are priority classes and custom resources.
	nodeAnnotations, otherLabels, otherAnnotations []Choice
	// state is the dialect's own.
	state any
}

type podState struct {
	scenario.PodRef
	gated bool
}

// drawMix picks the features and the start, and returns the opening steps.
func (g *Generator) drawMix(mode Mode, s *scenario.Scenario, seed uint32) (setup []func(*Generator) scenario.Step) {
	g.Namespaces = []string{""}
	// A third are calm, as in a campaign. Few names make steps meet, and most bugs need at most two nodes.
	g.calm = g.Intn(3) == 0 && mode == Either || mode == Calm
	g.MaxPods, g.maxNodes = 2+g.Intn(6), Pick(g, 1, 2, 2, 3, 2, 1, 3, 4)
	focus := g.drawFocus()
	for _, f := range g.everyFeature() {
		inFocus := slices.Contains(focus, f)
		drawn := g.Intn(100) >= 100-g.percent(f) && (focus == nil || f.Background || f.fault || f.within != nil || g.percent(f) > f.Percent)
		if (drawn || inFocus) && g.allows(f) {
			g.switchOn(f, inFocus)
			setup = append(setup, f.Setup...)
		}
	}
	if !slices.ContainsFunc(g.Start, func(m scenario.Manifest) bool { return m.Kind().Kind == "Node" }) {
		for range Pick(g, g.maxNodes, g.maxNodes, g.maxNodes-1, 1, 0) {
			setup = append(setup, (*Generator).CreateNode)
		}
	}
	g.adopt(g.Start, seed)
	g.takeStudied()
	if s.Start = g.Start; g.Dialect.Start != nil {
		s.Start = g.Dialect.Start(g, s.Start)
	}
	return setup
}

// percent raises the share of what the user's own material is about.
func (g *Generator) percent(f *Feature) int {
	switch {
	case f == namespaces && slices.ContainsFunc(g.studied.kinds, func(kind *customKind) bool { return kind.namespaced }),
		f == Contention && slices.Contains(g.Extras, "evictions"):
		return 55
	}
	return f.Percent
}

func (g *Generator) everyFeature() []*Feature {
	return slices.Concat(features, g.Dialect.Features, lastFeatures)
}

func (g *Generator) allows(f *Feature) bool {
	return (!f.fault || !g.calm) && (f.needs == nil || f.needs(&g.Config)) && (f.within == nil || g.Has(f.within))
}

func (g *Generator) switchOn(f *Feature, inFocus bool) {
	// A mutation may bring one into focus that is on already, and it must not dress a pod twice.
	if !g.Has(f) {
		g.features = append(g.features, f)
	}
	for _, m := range f.Moves {
		if inFocus {
			m.Weight *= focusWeight
		}
		g.moves = append(g.moves, m)
	}
}

func (g *Generator) step() scenario.Step {
	if len(g.queued) > 0 {
		next := g.queued[0]
		g.queued = g.queued[1:]
		return g.track(next)
	}
	weights, total := make([]int, len(g.moves)), 0
	for i, m := range g.moves {
		if m.When == nil || m.When(g) {
			total += m.Weight
		}
		weights[i] = total
	}
	chosen, _ := slices.BinarySearch(weights, g.Intn(total)+1)
	return g.track(g.moves[chosen].Do(g))
}

func (g *Generator) Has(f *Feature) bool { return slices.Contains(g.features, f) }

// Intn draws a number below n. Past the record's end it gives 0, which always makes the plainest choice.
func (g *Generator) Intn(n int) int {
	if g.random != nil {
		return g.random.IntN(n)
	}
	if len(g.record) < drawSize {
		return 0
	}
	drawn := binary.LittleEndian.Uint16(g.record)
	g.record = g.record[drawSize:]
	return int(drawn) % n
}

// OneIn is false on a draw of 0.
func (g *Generator) OneIn(n int) bool { return g.Intn(n) == n-1 }

// Pick returns the zero value if there is no option, as when a mutation has dropped the objects that a feature opens with.
func Pick[T any](g *Generator, options ...T) (picked T) {
	if len(options) == 0 {
		return picked
	}
	return options[g.Intn(len(options))]
}
