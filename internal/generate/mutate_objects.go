package generate

import (
	"maps"
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

func isPod(object scenario.Object) bool {
	_, ok := object.(*v1.Pod)
	return ok
}

func isPodOrNode(object scenario.Object) bool {
	_, ok := object.(*v1.Node)
	return ok || isPod(object)
}

// setObject changes what a step makes.
func (m *mutation) setObject(i int, object scenario.Object) {
	if manifest := (&scenario.Manifest{Object: object}); m.Steps[i].Create != nil {
		m.Steps[i].Create = manifest
	} else {
		m.Steps[i].Recreate = manifest
	}
}

// redraws is how many new steps are looked at for one that can take another's place.
const redraws = 60

// redraw draws a part of a pod or a node anew, or else a whole step about the same object.
func (m *mutation) redraw() {
	if len(m.Steps) == 0 {
		return
	}
	i := m.IntN(len(m.Steps))
	g := m.generator(i)
	if manifest := manifestOf(m.Steps[i]); manifest != nil && isPodOrNode(manifest.Object) {
		m.setObject(i, g.varied(manifest.Object))
		return
	}
	if manifest := manifestOf(m.Steps[i]); manifest != nil && g.customKindOf(manifest.Ref()) != nil {
		ref, _ := m.Steps[i].Subject()
		m.setObject(i, g.customObject(ref))
		return
	}
	var candidates []func(*Generator) scenario.Step
	for _, f := range g.features {
		candidates = append(candidates, f.Setup...)
	}
	wanted, _ := m.Steps[i].Subject()
	for try := range redraws {
		draw := (*Generator).step
		if try < len(candidates) {
			draw = candidates[try]
		}
		made, custom := maps.Clone(g.made), g.custom
		step := draw(g)
		if subject, _ := step.Subject(); subject == wanted && (step.Create == nil) == (m.Steps[i].Create == nil) && (!m.calm || !isFault(step)) {
			m.Steps[i] = step
			return
		}
		g.queued, g.made, g.custom = nil, made, custom
	}
}

// addSibling adds a pod or a node that is like one of the others. Most of a scheduler's logic is about
// those that compete or compare.
func (m *mutation) addSibling() {
	wanted := isPodOrNode
	if m.IntN(2) == 0 {
		wanted = isPod
	}
	i := m.creation(wanted)
	if i < 0 {
		return
	}
	sibling, at := manifestOf(m.Steps[i]).DeepCopyObject().(scenario.Object), m.latePlace(i)
	if !isPod(sibling) && m.IntN(2) == 0 {
		at = i
	}
	g := m.generator(at)
	switch sibling := sibling.(type) {
	case *v1.Pod:
		if sibling.Name = g.freePodName(); g.OneIn(3) {
			sibling.Spec.NodeName = ""
		}
		if len(g.Classes) > 0 && g.OneIn(3) {
			sibling.Spec.PriorityClassName = Pick(g, g.Classes...)
		}
	case *v1.Node:
		sibling.Name = g.freeNodeName()
		Set(&sibling.Labels, v1.LabelHostname, sibling.Name)
	}
	for range m.IntN(3) {
		sibling = g.varied(sibling)
	}
	m.Steps = slices.Insert(m.Steps, at, Create(sibling))
}

// tiedFields lists those of a pod's spec that the API or a scheduler checks against each other.
var tiedFields = [][]string{
	{"Containers", "InitContainers", "Resources", "HostNetwork"}, {"NodeName", "SchedulingGates"}, {"RuntimeClassName", "Overhead"}, {"PriorityClassName", "SchedulingGroup", "WorkloadRef"},
}

// varied returns a pod or a node with one part from a new one.
func (g *Generator) varied(object scenario.Object) scenario.Object {
	next := object.DeepCopyObject().(scenario.Object)
	var parts []func()
	offer := func(ours, theirs reflect.Value, names ...string) {
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !ours.FieldByName(name).IsValid() || reflect.DeepEqual(ours.FieldByName(name).Interface(), theirs.FieldByName(name).Interface())
		})
		if len(names) > 0 {
			parts = append(parts, func() {
				for _, name := range names {
					ours.FieldByName(name).Set(theirs.FieldByName(name))
				}
			})
		}
	}
	var donor scenario.Object
	if isPod(object) {
		donor = g.pod(scenario.PodRef{Namespace: object.GetNamespace(), Name: object.GetName()}).Object
	} else {
		donor = g.node(object.GetName()).Object
	}
	for _, section := range []string{"ObjectMeta", "Spec", "Status"} {
		ours, theirs := reflect.ValueOf(next).Elem().FieldByName(section), reflect.ValueOf(donor).Elem().FieldByName(section)
		for i := range ours.NumField() {
			if ours.Field(i).IsZero() && theirs.Field(i).IsZero() {
				continue
			}
			names := []string{ours.Type().Field(i).Name}
			if tie := slices.IndexFunc(tiedFields, func(tied []string) bool { return slices.Contains(tied, names[0]) }); tie >= 0 {
				names = tiedFields[tie]
			}
			offer(ours, theirs, names...)
		}
	}
	if len(parts) > 0 {
		Pick(g, parts...)()
	}
	return next
}

// addFeature switches on one more, for some of the objects there are and for the steps to come.
func (m *mutation) addFeature() {
	g := m.generator(0)
	absent := slices.DeleteFunc(g.everyFeature(), func(f *Feature) bool { return g.Has(f) || !g.allows(f) || f == pauses })
	if len(absent) == 0 {
		return
	}
	f := Pick(g, absent...)
	m.added = append(m.added, f)
	firstPod := slices.IndexFunc(m.Steps, func(step scenario.Step) bool { return step.Create != nil && isPod(step.Create.Object) })
	if firstPod < 0 {
		firstPod = len(m.Steps)
	}
	g = m.generator(firstPod)
	var setup []scenario.Step
	for _, do := range f.Setup {
		setup = append(setup, g.track(do(g)))
	}
	for i, step := range m.Steps {
		if manifest := manifestOf(step); manifest != nil && isPodOrNode(manifest.Object) && !g.OneIn(3) {
			m.setObject(i, g.dressed(manifest.Object, f))
		}
		if i >= firstPod {
			g.observe(step)
		}
	}
	if m.Steps = slices.Insert(m.Steps, firstPod, setup...); len(f.Moves) > 0 {
		m.draw(m.latePlace(firstPod+len(setup)), 1+m.IntN(4))
	}
}

// dressed returns a pod or a node as a feature leaves it. Features expect to come in their order and only
// once, so the result is dropped where it has added to a list of names, or gated a pod that has its node.
func (g *Generator) dressed(object scenario.Object, f *Feature) scenario.Object {
	switch next := object.DeepCopyObject().(type) {
	case *v1.Node:
		if f.Node != nil && next.Labels != nil && next.Status.Capacity != nil {
			f.Node(g, next)
		}
		return next
	case *v1.Pod:
		if f.Pod == nil || len(next.Spec.Containers) == 0 {
			break
		}
		f.Pod(g, next)
		coverContainers(next)
		lengths := func(s *v1.PodSpec) []int {
			return []int{len(s.Volumes), len(s.ResourceClaims), len(s.InitContainers), len(s.Containers) - 1, len(s.TopologySpreadConstraints)}
		}
		clashes := func(before, after int) bool { return before > 0 && after > before }
		fine := slices.EqualFunc(lengths(&object.(*v1.Pod).Spec), lengths(&next.Spec), func(before, after int) bool { return !clashes(before, after) })
		if fine && (next.Spec.NodeName == "" || len(next.Spec.SchedulingGates) == 0) {
			return next
		}
	}
	return object
}
