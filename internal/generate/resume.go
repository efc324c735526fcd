package generate

import (
	"math/rand/v2"
	"slices"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// mostPods keeps a cluster tiny through any number of mutations.
const mostPods = 12

// resume returns a generator with the features of a scenario's seed, which knows the objects that there
// are before a step. Of a dialect's objects it knows only those of the opening.
func resume(config Config, s scenario.Scenario, before int, random *rand.Rand) *Generator {
	if len(config.Start) == 0 {
		config.Start = s.Start
	}
	opening := scenario.Scenario{Seed: s.Seed}
	g := open(config, &opening, Faulty)
	// The scenario may have lost some of those steps.
	for _, step := range opening.Steps {
		if step.Create != nil {
			ref, _ := step.Subject()
			g.observe(scenario.Step{Delete: &scenario.Delete{Ref: ref}})
		}
	}
	for _, step := range s.Steps[:before] {
		g.observe(step)
	}
	for _, step := range s.Steps[before:] {
		if step.Create != nil {
			g.reserved = append(g.reserved, step.Create.GetName())
		}
	}
	// A feature that a mutation has added lasts for as long as its objects do.
	for _, sign := range []struct {
		kind    string
		feature *Feature
	}{{"StorageClass", volumes}, {"CSINode", attachLimits}, {"CSIDriver", capacities}, {"DeviceClass", devices}} {
		shows := func(step scenario.Step) bool { return step.Create != nil && step.Create.Kind().Kind == sign.kind }
		if !g.Has(sign.feature) && g.allows(sign.feature) && slices.ContainsFunc(s.Steps, shows) {
			g.switchOn(sign.feature, false)
		}
	}
	g.random, g.queued, g.MaxPods = random, nil, max(g.MaxPods, min(len(g.Pods)+2, mostPods))
	return g
}

func (g *Generator) observe(step scenario.Step) {
	manifest := manifestOf(g.track(step))
	if step.Delete != nil {
		g.observeRemoval(step.Delete.Ref)
	}
	if manifest == nil {
		return
	}
	g.observeRemoval(manifest.Ref())
	switch object := manifest.Object.(type) {
	case *v1.Pod:
		g.Pods = append(g.Pods, podState{scenario.PodRef{Namespace: object.Namespace, Name: object.Name}, len(object.Spec.SchedulingGates) > 0})
	case *v1.Node:
		g.nodes = append(g.nodes, object.Name)
	case *v1.Namespace:
		if object.Name != emptyNamespace {
			g.Namespaces = append(g.Namespaces, object.Name)
		}
	case *schedulingv1.PriorityClass:
		g.Classes = append(g.Classes, object.Name)
	case *policyv1.PodDisruptionBudget:
		g.budgets = append(g.budgets, manifest.Ref())
	}
}

func (g *Generator) observeRemoval(ref scenario.Ref) {
	named := func(name string) bool { return name == ref.Name }
	switch ref.Kind {
	case "Pod":
		g.forget(scenario.PodRef{Namespace: ref.Namespace, Name: ref.Name})
	case "Node":
		g.nodes = slices.DeleteFunc(g.nodes, named)
	case "Namespace":
		g.Namespaces = slices.DeleteFunc(g.Namespaces, named)
	case "PriorityClass":
		g.Classes = slices.DeleteFunc(g.Classes, named)
	case "PodDisruptionBudget":
		g.budgets = slices.DeleteFunc(g.budgets, func(other scenario.Ref) bool { return other == ref })
	}
}

// Following returns a few new steps that could come before one of a scenario's. None is a fault or takes time.
func Following(config Config, s scenario.Scenario, before, count int, random *rand.Rand) (steps []scenario.Step) {
	g := resume(config, s, before, random)
	for g.calm = true; len(steps) < count; {
		if step := g.step(); !isFault(step) && step.Settle == nil && step.Wait == nil {
			steps = append(steps, step)
		}
	}
	return steps
}

// Fit cuts or extends a scenario to Config.Steps, if that is set.
func Fit(config Config, s scenario.Scenario) scenario.Scenario {
	if config.Steps != AnyLength && Length(s.Steps) != config.Steps {
		g := resume(config, s, len(s.Steps), rand.New(rand.NewPCG(uint64(s.Seed), uint64(len(s.Steps)))))
		s.Steps = g.extend(slices.Clip(s.Steps), config.Steps)
	}
	return s
}

// Length leaves pauses out.
func Length(steps []scenario.Step) (count int) {
	for _, step := range steps {
		if step.Pause == nil {
			count++
		}
	}
	return count
}

func isFault(step scenario.Step) bool {
	return step.Pause != nil || step.Fail != nil || step.Lag != nil || step.Break != nil || step.Restart != nil
}
