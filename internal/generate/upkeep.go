package generate

import (
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Objects other than pods and nodes take their names from a few, and all have the same life.

// keep is the move that draws an object. It creates it if its name is free, and else deletes or replaces
// the one of that name, or gives it the new one's mutable fields, such as "spec.capacity".
func keep[T scenario.Object](weight int, draw func(*Generator) T, mutable ...string) Move {
	return Move{Weight: weight, Do: func(g *Generator) scenario.Step { return g.upkeep(draw(g), mutable...) }}
}

// making is the opening step that draws an object.
func making[T scenario.Object](draw func(*Generator) T) func(*Generator) scenario.Step {
	return func(g *Generator) scenario.Step { return Create(draw(g)) }
}

func (g *Generator) upkeep(object scenario.Object, mutable ...string) scenario.Step {
	step := Create(object)
	ref, _ := step.Subject()
	switch way := g.Intn(5); {
	case !g.made[ref]:
		return step
	case way < 3 && len(mutable) > 0:
		return scenario.Step{Update: &scenario.Update{Ref: ref, Patch: patchOf(object, mutable)}}
	case way%2 == 0:
		return scenario.Step{Recreate: step.Create}
	}
	return scenario.Step{Delete: &scenario.Delete{Ref: ref}}
}

// patchOf sets fields to what an object has, and removes those that it lacks.
func patchOf(object scenario.Object, paths []string) json.RawMessage {
	// The object is ours, and the paths lead through objects.
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	patch := map[string]any{}
	for _, path := range paths {
		fields := strings.Split(path, ".")
		value, _, _ := unstructured.NestedFieldNoCopy(content, fields...)
		_ = unstructured.SetNestedField(patch, value, fields...)
	}
	text, _ := json.Marshal(patch)
	return text
}

// track notes which names a step takes or frees.
func (g *Generator) track(step scenario.Step) scenario.Step {
	if step.Delete != nil || step.Create != nil && !isPodOrNode(step.Create.Object) {
		ref, _ := step.Subject()
		Set(&g.made, ref, step.Create != nil)
		if g.customKindOf(ref) != nil {
			g.custom = slices.DeleteFunc(slices.Clone(g.custom), func(other scenario.Ref) bool { return other == ref })
			if step.Create != nil {
				g.custom = append(g.custom, ref)
			}
		}
	}
	return step
}

// some returns up to that many values, and mostly one.
func some[T any](g *Generator, most int, draw func() T) []T {
	list := []T{draw()}
	for len(list) < most && g.OneIn(5) {
		list = append(list, draw())
	}
	return list
}
