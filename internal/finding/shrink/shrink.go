// Package shrink makes a failing scenario as small and plain as it can.
package shrink

import (
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Shrink returns a scenario that still fails, and from which no single step or
// starting object can go. It is given one that fails. To stop it early, make fails
// return false from then on.
//
// Of the private texts, which private.Texts lists, it keeps only those that the failure needs.
func Shrink(s scenario.Scenario, privateTexts map[string]string, fails func(scenario.Scenario) bool) scenario.Scenario {
	k := &shrinker{best: s, fails: fails}
	for {
		k.dropItems()
		before := k.gains
		k.dropObjects()
		k.mergeSteps()
		k.foldUpdates()
		k.passTime()
		k.simplifySteps()
		k.dropFields()
		if k.gains == before && !k.dropWithNewSeed() {
			k.replaceTexts(privateTexts)
			return k.best
		}
	}
}

type shrinker struct {
	best  scenario.Scenario
	fails func(scenario.Scenario) bool
	gains int
}

func (k *shrinker) try(change func(*scenario.Scenario)) bool {
	candidate := k.best
	candidate.Start, candidate.Steps = slices.Clone(candidate.Start), slices.Clone(candidate.Steps)
	if change(&candidate); !k.fails(candidate) {
		return false
	}
	k.best = candidate
	k.gains++
	return true
}

func (k *shrinker) trySteps(steps []scenario.Step) bool {
	return k.try(func(s *scenario.Scenario) { s.Steps = steps })
}

func (k *shrinker) dropItems() {
	dropStart := func() {
		minimize(k.best.Start, func(start []scenario.Manifest) bool {
			return k.try(func(s *scenario.Scenario) { s.Start = start })
		})
	}
	// A large starting state makes every run dear, so it goes first. A step that goes may free more of it.
	if len(k.best.Start) > len(k.best.Steps) {
		dropStart()
	}
	minimize(k.best.Steps, k.trySteps)
	dropStart()
}

// dropObjects drops all steps on one object together, and any two steps together.
// Two may undo each other, so that neither can go alone.
func (k *shrinker) dropObjects() {
	var subjects []scenario.Ref
	for _, step := range k.best.Steps {
		if ref, ok := step.Subject(); ok && !slices.Contains(subjects, ref) {
			subjects = append(subjects, ref)
		}
	}
	for _, subject := range subjects {
		k.trySteps(slices.DeleteFunc(slices.Clone(k.best.Steps), func(step scenario.Step) bool {
			ref, _ := step.Subject()
			return ref == subject
		}))
	}
	// Pairs cost the square of the length.
	const pairsUpTo = 16
	for i := 0; i < len(k.best.Steps) && len(k.best.Steps) <= pairsUpTo; i++ {
		for j := i + 1; j < len(k.best.Steps); j++ {
			if steps := k.best.Steps; k.trySteps(slices.Concat(steps[:i], steps[i+1:j], steps[j+1:])) {
				j = i
			}
		}
	}
}

// dropWithNewSeed drops a step that matters only by its effect on the scheduler's random
// choices, by finding a seed that makes the same choices without it.
func (k *shrinker) dropWithNewSeed() bool {
	// That undoes a tie between two nodes seven times in eight.
	const seeds = 3
	for i := range slices.Backward(k.best.Steps) {
		for offset := range uint32(seeds) {
			if k.try(func(s *scenario.Scenario) { s.Steps, s.Seed = slices.Delete(s.Steps, i, i+1), s.Seed+offset+1 }) {
				return true
			}
		}
	}
	return false
}

// mergeSteps replaces an object's creation and its later recreation by one creation.
func (k *shrinker) mergeSteps() {
	for j := len(k.best.Steps) - 1; j > 0; j-- {
		if j >= len(k.best.Steps) || k.best.Steps[j].Recreate == nil {
			continue
		}
		steps := k.best.Steps
		i := creationOf(steps, j)
		if create := []scenario.Step{{Create: steps[j].Recreate}}; i >= 0 {
			_ = k.trySteps(slices.Concat(steps[:i], steps[i+1:j], create, steps[j+1:])) ||
				k.trySteps(slices.Concat(steps[:i], create, steps[i+1:j], steps[j+1:]))
		}
	}
}

// foldUpdates has an object start with the labels and annotations that a later step gives it.
func (k *shrinker) foldUpdates() {
	for j := len(k.best.Steps) - 1; j > 0; j-- {
		steps := k.best.Steps
		update := steps[j].Update
		i := creationOf(steps, j)
		if update == nil || i < 0 || len(update.Labels)+len(update.Annotations) == 0 {
			continue
		}
		object := steps[i].Create.DeepCopyObject().(scenario.Object)
		object.SetLabels(updated(object.GetLabels(), update.Labels))
		object.SetAnnotations(updated(object.GetAnnotations(), update.Annotations))
		k.trySteps(slices.Concat(steps[:i], []scenario.Step{{Create: &scenario.Manifest{Object: object}}}, steps[i+1:j], steps[j+1:]))
	}
}

// creationOf returns the first step before another that creates its object, or -1.
func creationOf(steps []scenario.Step, later int) int {
	subject, _ := steps[later].Subject()
	return slices.IndexFunc(steps[:later], func(step scenario.Step) bool {
		ref, _ := step.Subject()
		return step.Create != nil && ref == subject
	})
}

func updated(old map[string]string, changes map[string]*string) map[string]string {
	next := map[string]string{}
	maps.Copy(next, old)
	for key, value := range changes {
		if delete(next, key); value != nil {
			next[key] = *value
		}
	}
	return next
}

func (k *shrinker) simplifySteps() {
	for i := range k.best.Steps {
		for progress := true; progress; {
			progress = slices.ContainsFunc(plainerSteps(k.best.Steps[i]), func(step scenario.Step) bool {
				return k.try(func(s *scenario.Scenario) { s.Steps[i] = step })
			})
		}
	}
}

// plainerSteps lists ways to write a step with one choice less.
func plainerSteps(step scenario.Step) []scenario.Step {
	var plainer []scenario.Step
	switch {
	case step.Wait != nil:
		for _, d := range shorter(*step.Wait) {
			plainer = append(plainer, scenario.Step{Wait: &d})
		}
	case step.Lag != nil:
		for _, d := range shorter(step.Lag.For) {
			plainer = append(plainer, scenario.Step{Lag: &scenario.Outage{Resource: step.Lag.Resource, For: d}})
		}
	case step.Delete != nil && step.Delete.Force:
		plainer = append(plainer, scenario.Step{Delete: &scenario.Delete{Ref: step.Delete.Ref}})
	case step.Finish != nil || step.Terminate != nil || step.Recreate != nil:
		subject, _ := step.Subject()
		plainer = append(plainer, scenario.Step{Delete: &scenario.Delete{Ref: subject, Force: step.Terminate == nil}})
	case step.Fail != nil:
		for _, fail := range variants(*step.Fail,
			func(f *scenario.Fail) { f.Count = 0 }, func(f *scenario.Fail) { f.Skip = 0 },
			func(f *scenario.Fail) { f.Code = 0 }, func(f *scenario.Fail) { f.After = false }) {
			plainer = append(plainer, scenario.Step{Fail: &fail})
		}
	case step.Pause != nil:
		changes := []func(*scenario.Pause){
			func(p *scenario.Pause) { p.Count = 0 }, func(p *scenario.Pause) { p.Skip = 0 }, func(p *scenario.Pause) { p.Key = "" },
		}
		for _, d := range shorter(step.Pause.For) {
			changes = append(changes, func(p *scenario.Pause) { p.For = d })
		}
		for _, pause := range variants(*step.Pause, changes...) {
			plainer = append(plainer, scenario.Step{Pause: &pause})
		}
	case step.Custom != nil && step.Custom.Choice != 0:
		plainer = append(plainer, scenario.Step{Custom: &scenario.Custom{Name: step.Custom.Name}})
	}
	return plainer
}

// variants returns what each change makes of the value, where that differs.
func variants[T comparable](value T, changes ...func(*T)) []T {
	var result []T
	for _, change := range changes {
		changed := value
		if change(&changed); changed != value {
			result = append(result, changed)
		}
	}
	return result
}

func shorter(d metav1.Duration) []metav1.Duration {
	var result []metav1.Duration
	for _, round := range []time.Duration{2 * time.Millisecond, 5 * time.Millisecond, 20 * time.Millisecond, time.Second, 5 * time.Second} {
		if round < d.Duration {
			result = append(result, metav1.Duration{Duration: round})
		}
	}
	return result
}
