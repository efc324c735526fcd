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

	"github.com/schedshake/schedshake/harness/scenario"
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

	PodLabels, PodAnnotations, NodeLabels []Choice
	Resources                             []v1.ResourceName
	CustomSteps                           []string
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
	if config.Steps == AnyLength {
		// Starting a scheduler costs as much as 25 steps, and the first few only set the scene. Much longer
		// scenarios than these add little, since the cluster stays small.
		config.Steps = 10 + random.IntN(12+random.IntN(56))
	}
	data := make([]byte, 0, headerSize+config.Steps*recordSize)
	for len(data) < cap(data) {
		data = binary.LittleEndian.AppendUint64(data, random.Uint64())
	}
	return build(config, data, mode)
}

// maxFuzzedSteps keeps a fuzzer's long inputs from slowing it down.
const maxFuzzedSteps = 60

// FromBytes returns the scenario of a fuzzer's input: a header that picks the
// features, and then one fixed-width record for each step. So a change of one byte
// changes one choice, and a shorter input is a shorter scenario.
func FromBytes(config Config, data []byte) scenario.Scenario {
	config.Steps = AnyLength
	return build(config, data[:min(len(data), headerSize+maxFuzzedSteps*recordSize)], Either)
}

// Bytes returns an input for FromBytes, to start a fuzzer from.
func Bytes(seed uint64, steps int) []byte {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	data := make([]byte, headerSize+steps*recordSize)
	_, _ = rand.NewChaCha8(key).Read(data) // It never fails.
	return data
}

// Each draw takes two bytes, so that even a percentage is fair to a thousandth. The header has room
// for a draw for each feature, and a record for a pod that has every feature.
const (
	drawSize   = 2
	headerSize = 80 * drawSize
	recordSize = 64 * drawSize
)

// Generator holds the mix of one scenario, and what its steps have created so far.
// It cannot know what the scheduler will bind or evict.
type Generator struct {
	Config
	// record holds the bytes that are left for this step's draws.
	record   []byte
	calm     bool
	features []*Feature
	// MaxPods and maxNodes bound the names in use.
	MaxPods, maxNodes int
	// replacements is how much MaxPods has grown for pods that are terminating.
	replacements int
	// queued holds the steps that the last move has left to follow it.
	queued []scenario.Step

	Pods       []podState
	nodes      []string
	Namespaces []string
	teams      teamState
	Classes    []string
	budgets    []scenario.Ref
	// state is the dialect's own.
	state any
}

type podState struct {
	scenario.PodRef
	gated bool
}

func build(config Config, data []byte, mode Mode) scenario.Scenario {
	g := &Generator{Config: config, Namespaces: []string{""}}
	next := func(size int) {
		size = min(size, len(data))
		g.record, data = data[:size], data[size:]
	}
	next(headerSize)
	s := scenario.Scenario{Start: config.Start, Seed: uint32(g.Intn(1 << 16))}
	setup, moves := g.drawMix(mode)
	g.adopt(config.Start, s.Seed)
	if g.Dialect.Start != nil {
		s.Start = g.Dialect.Start(g, s.Start)
	}
	for count := 0; count != config.Steps && (len(data) > 0 || config.Steps != AnyLength); count++ {
		if g.calm && len(setup) == 0 && count > 0 && s.Steps[len(s.Steps)-1].Settle == nil {
			s.Steps = append(s.Steps, scenario.Step{Settle: &struct{}{}})
			continue
		}
		next(recordSize)
		if len(setup) > 0 {
			s.Steps, setup = append(s.Steps, setup[0](g)), setup[1:]
			continue
		}
		if pause := g.blindPause(); pause != nil {
			s.Steps = append(s.Steps, scenario.Step{Pause: pause})
		}
		s.Steps = append(s.Steps, g.step(moves))
	}
	return s
}

// drawMix picks the features, and returns their opening steps and their moves.
func (g *Generator) drawMix(mode Mode) (setup []func(*Generator) scenario.Step, moves []Move) {
	// A third are calm, as in a campaign. Few names make steps meet, and most bugs need at most two nodes.
	g.calm = g.Intn(3) == 0 && mode == Either || mode == Calm
	g.MaxPods, g.maxNodes = 2+g.Intn(6), Pick(g, 1, 2, 2, 3, 2, 1, 3, 4)
	focus := g.drawFocus()
	for _, f := range slices.Concat(features, g.Dialect.Features, lastFeatures) {
		inFocus := slices.Contains(focus, f)
		drawn := g.Intn(100) >= 100-f.Percent && (focus == nil || f.Background || f.fault)
		if !drawn && !inFocus || f.fault && g.calm || f.needs != nil && !f.needs(&g.Config) {
			continue
		}
		g.features, setup = append(g.features, f), append(setup, f.Setup...)
		for _, m := range f.Moves {
			if inFocus {
				m.Weight *= focusWeight
			}
			moves = append(moves, m)
		}
	}
	if !slices.ContainsFunc(g.Start, func(m scenario.Manifest) bool { return m.Kind().Kind == "Node" }) {
		for range Pick(g, g.maxNodes, g.maxNodes, g.maxNodes-1, 1, 0) {
			setup = append(setup, (*Generator).CreateNode)
		}
	}
	return setup, moves
}

func (g *Generator) step(moves []Move) scenario.Step {
	if len(g.queued) > 0 {
		next := g.queued[0]
		g.queued = g.queued[1:]
		return next
	}
	weights, total := make([]int, len(moves)), 0
	for i, m := range moves {
		if m.When == nil || m.When(g) {
			total += m.Weight
		}
		weights[i] = total
	}
	chosen, _ := slices.BinarySearch(weights, g.Intn(total)+1)
	return moves[chosen].Do(g)
}

func (g *Generator) Has(f *Feature) bool { return slices.Contains(g.features, f) }

// Intn draws a number below n. Past the record's end it gives 0, which always makes the plainest choice.
func (g *Generator) Intn(n int) int {
	if len(g.record) < drawSize {
		return 0
	}
	drawn := binary.LittleEndian.Uint16(g.record)
	g.record = g.record[drawSize:]
	return int(drawn) % n
}

// OneIn is false on a draw of 0.
func (g *Generator) OneIn(n int) bool { return g.Intn(n) == n-1 }

func Pick[T any](g *Generator, options ...T) T { return options[g.Intn(len(options))] }
