package judge

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/harness/scenario"
)

// noInformerMutation: an object that a list or watch handed out is never changed.
// Informers share theirs with every reader.
func noInformerMutation(c *Case) {
	for _, a := range c.Altered {
		c.violated(strings.TrimSpace(a.Kind+" "+a.Field), "client-go's mutation detector found a "+a.Kind+" changed in the informer's cache", a.Detail)
	}
	c.tally.Holds += c.Delivered - len(c.Mutations)
	for _, mutation := range c.Mutations {
		// The API types always convert.
		before, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(mutation.Before)
		after, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(mutation.After)
		ref, field := scenario.Manifest{Object: mutation.Before}.Ref(), changedField(before, after, 2)
		c.Violated(ref.Kind+" "+field, "%s was changed in the informer's cache, at %s", ref, field)
	}
}

// changedField returns the path of the first difference, at most depth names long.
func changedField(before, after map[string]any, depth int) string {
	both := maps.Clone(before)
	if both == nil {
		both = map[string]any{}
	}
	maps.Copy(both, after)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if reflect.DeepEqual(before[name], after[name]) {
			continue
		}
		innerBefore, _ := before[name].(map[string]any)
		innerAfter, _ := after[name].(map[string]any)
		if depth > 1 && (name == "metadata" || name == "spec" || name == "status") {
			return name + "." + changedField(innerBefore, innerAfter, depth-1)
		}
		return name
	}
	return "content"
}
