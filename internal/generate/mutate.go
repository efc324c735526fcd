package generate

import (
	"cmp"
	"math/rand/v2"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// mutation is a scenario while it is being changed.
type mutation struct {
	scenario.Scenario
	*rand.Rand
	config Config
	// calm says that settles will go between the steps, so that no fault should.
	calm bool
	// added holds the features beside those of the seed.
	added []*Feature
}

// changes are the ways to change a scenario, with their weights. Most rules judge the end, and most
// bugs need one more ingredient than their code does, so most changes add something.
var changes = []struct {
	weight int
	do     func(*mutation)
}{
	{22, (*mutation).extend}, {12, (*mutation).insert}, {16, (*mutation).redraw}, {12, (*mutation).addSibling},
	{12, (*mutation).interfere}, {10, (*mutation).addFeature}, {6, (*mutation).move}, {3, (*mutation).repeat}, {7, (*mutation).reduce},
	{5, (*mutation).restart}, {5, (*mutation).probe},
}

// A scenario with more steps than longSteps, settles aside, is mostly cut down first. That is how what a
// search keeps gets small. None grows past mostSteps.
const longSteps, mostSteps = 16, 80

// Mutate returns a scenario near the given one.
func Mutate(config Config, s scenario.Scenario, seed uint64) scenario.Scenario {
	m := &mutation{Scenario: s, Rand: rand.New(rand.NewPCG(seed, 0x6d757461)), config: config}
	limit, isSettle := max(len(s.Steps), mostSteps), func(step scenario.Step) bool { return step.Settle != nil }
	if m.Steps = slices.Clone(s.Steps); !slices.ContainsFunc(s.Steps, isFault) {
		m.Steps, m.calm = slices.DeleteFunc(m.Steps, isSettle), m.IntN(2) == 0
	}
	for try := 0; try < 3 && m.IntN(len(m.Steps)+1) > longSteps/2 && m.IntN(3) > 0; try++ {
		m.reduce()
	}
	for range 1 + m.IntN(1+m.IntN(4)) {
		m.change()
	}
	if m.calm {
		var steps []scenario.Step
		for _, step := range slices.DeleteFunc(m.Steps, isSettle) {
			steps = append(steps, step, settle)
		}
		m.Steps = steps[:max(len(steps)-1, 0)]
	}
	m.Steps, m.Seed = m.Steps[:min(len(m.Steps), limit)], s.Seed^m.Uint32N(1<<variationBits)
	return Fit(config, m.Scenario)
}

func (m *mutation) change() {
	total := 0
	for _, c := range changes {
		total += c.weight
	}
	drawn := m.IntN(total)
	for _, c := range changes {
		if drawn -= c.weight; drawn < 0 {
			c.do(m)
			return
		}
	}
}

// generator returns one for the place before a step.
func (m *mutation) generator(before int) *Generator {
	g := resume(m.config, m.Scenario, before, m.Rand)
	for _, f := range m.added {
		g.switchOn(f, true)
	}
	g.calm = m.calm
	return g
}

// latePlace returns one from the first up to the end, and favours those where more has been set up.
func (m *mutation) latePlace(first int) int {
	return first + max(m.IntN(len(m.Steps)-first+1), m.IntN(len(m.Steps)-first+1))
}

func (m *mutation) draw(before, count int) {
	g := m.generator(before)
	var steps []scenario.Step
	for len(steps) < count || len(g.queued) > 0 {
		if step := g.step(); !m.calm || !isFault(step) {
			steps = append(steps, step)
		}
	}
	m.Steps = slices.Insert(m.Steps, before, steps...)
}

func (m *mutation) extend() { m.draw(len(m.Steps), 1+m.IntN(1+m.IntN(12))) }
func (m *mutation) insert() { m.draw(m.latePlace(0), 1+m.IntN(2)) }

// creation returns the index of a step that makes an object which passes a test, or -1.
func (m *mutation) creation(wanted func(scenario.Object) bool) int {
	for _, i := range m.Perm(len(m.Steps)) {
		if manifest := manifestOf(m.Steps[i]); manifest != nil && wanted(manifest.Object) {
			return i
		}
	}
	return -1
}

func manifestOf(step scenario.Step) *scenario.Manifest { return cmp.Or(step.Create, step.Recreate) }

func anyObject(scenario.Object) bool { return true }

func (m *mutation) interfere() {
	if i := m.creation(anyObject); i >= 0 {
		m.Steps = slices.Insert(m.Steps, max(m.latePlace(i+1), m.latePlace(i+1)), Interference(manifestOf(m.Steps[i]), m.Rand)...)
	}
}

// restart makes a scheduler meet at its start whatever state the steps have reached.
func (m *mutation) restart() {
	m.Steps = slices.Insert(m.Steps, max(m.latePlace(0), m.latePlace(0)), scenario.Step{Restart: &struct{}{}})
}

// probe has one pod's placement taken back or held up, so that every plugin must undo what it has reserved.
func (m *mutation) probe() {
	i := m.creation(isPod)
	if i < 0 || !probes.needs(&m.config) {
		m.extend()
		return
	}
	pod := manifestOf(m.Steps[i]).DeepCopyObject().(*v1.Pod)
	m.generator(i).addProbe(pod)
	m.setObject(i, pod)
}

func (m *mutation) move() {
	if len(m.Steps) > 1 {
		from := m.IntN(len(m.Steps))
		step := m.Steps[from]
		m.Steps = slices.Delete(m.Steps, from, from+1)
		m.Steps = slices.Insert(m.Steps, m.latePlace(0), step)
	}
}

// repeat takes the pods away, and plays the last steps again for the same scheduler. What it has failed
// to forget of the first episode shows in the second.
func (m *mutation) repeat() {
	first := m.creation(isPod)
	if first < 0 {
		return
	}
	again := slices.Clone(m.Steps[first:])
	for _, step := range again {
		if step.Create != nil && isPod(step.Create.Object) {
			m.Steps = append(m.Steps, scenario.Step{Delete: &scenario.Delete{Ref: step.Create.Ref(), Force: true}})
		}
	}
	m.Steps = append(m.Steps, again...)
}

// reduce drops the end, all that is about one object, or a few steps.
func (m *mutation) reduce() {
	if len(m.Steps) < 2 {
		return
	}
	switch at := 1 + m.IntN(len(m.Steps)-1); m.IntN(3) {
	case 0:
		m.Steps = m.Steps[:m.latePlace(at)]
	case 1:
		if subject, ok := m.Steps[at].Subject(); ok {
			m.Steps = slices.DeleteFunc(m.Steps, func(step scenario.Step) bool {
				other, _ := step.Subject()
				return other == subject
			})
			return
		}
		fallthrough
	default:
		// The other steps mostly need the creations.
		m.Steps = slices.DeleteFunc(m.Steps, func(step scenario.Step) bool { return step.Create == nil && m.IntN(3) == 0 })
	}
}

// WithoutPauses returns a copy of a scenario that has none.
func WithoutPauses(s scenario.Scenario) scenario.Scenario {
	s.Steps = slices.DeleteFunc(slices.Clone(s.Steps), func(step scenario.Step) bool { return step.Pause != nil })
	return s
}
