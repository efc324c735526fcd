package generate

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// This file fills a custom resource. It follows the schema and the samples, and goes by a field's name and
// shape to point it at the scenario's own objects. What the schema then refuses only costs a step.

// value draws one for a field, given those that the samples have there. It may return nil.
func (g *Generator) value(s schema, field string, samples []any) any {
	var sample any
	if len(samples) > 0 && !g.OneIn(8) {
		sample = Pick(g, samples...)
	}
	switch kind := s.text("type"); {
	case len(samples) > 0 && (s["x-kubernetes-validations"] != nil || kind == "" && !s.isAmount() || s["x-kubernetes-preserve-unknown-fields"] == true):
		// We cannot tell what else would be valid.
		return runtime.DeepCopyJSONValue(Pick(g, samples...))
	case len(s.list("enum")) > 0:
		return runtime.DeepCopyJSONValue(Pick(g, s.list("enum")...))
	case s.isAmount():
		return g.amount(field)
	case kind == "string":
		return g.text(s, field, sample)
	case kind == "integer" || kind == "number":
		if sample != nil && g.OneIn(2) {
			return sample
		}
		return s.clamp(Pick[int64](g, 2, 1, 3, 2, 1, 10, 0))
	case kind == "boolean":
		return g.OneIn(2)
	case kind == "array":
		return g.items(s, field, sample, samples)
	case s.child("properties")["matchLabels"] != nil:
		return map[string]any{"matchLabels": g.selected(field)}
	case len(s.child("additionalProperties")) > 0:
		return g.entries(s.child("additionalProperties"), field, sample)
	}
	return g.fields(s, field, sample, samples)
}

func (g *Generator) fields(s schema, field string, sample any, samples []any) map[string]any {
	object := map[string]any{}
	base, _ := sample.(map[string]any)
	// Amounts beside each other, such as a capacity and what is left of it, mostly agree.
	var amount any
	for _, name := range slices.SortedFunc(maps.Keys(s.child("properties")), nameFirst) {
		inner, required := s.child("properties").child(name), slices.Contains(s.list("required"), any(name))
		var seen []any
		for _, other := range samples {
			if fields, _ := other.(map[string]any); fields[name] != nil {
				seen = append(seen, fields[name])
			}
		}
		wanted := g.Intn(10) < 6 || name == "spec" || inner.text("type") == "integer" && !g.OneIn(4)
		if base != nil {
			wanted = (base[name] != nil) != g.OneIn(7) || name == "spec"
		}
		if base[name] != nil && !g.OneIn(5) {
			seen = []any{base[name]}
		}
		if field == "" && isHeader(name) || !required && (!wanted || inner["x-kubernetes-validations"] != nil && seen == nil) {
			continue
		}
		resource, _ := object["name"].(string)
		switch {
		case name == "name" && aboutResources(field):
			object[name] = g.resourceName(base[name])
		case inner.isAmount() && (amount == nil || g.OneIn(4)):
			amount = g.amount(name + resource)
			fallthrough
		case inner.isAmount():
			object[name] = amount
		default:
			if value := g.value(inner, name, seen); value != nil {
				object[name] = value
			}
		}
	}
	return object
}

// nameFirst puts a thing's name before the fields that depend on it.
func nameFirst(a, b string) int {
	return strings.Compare(strings.TrimPrefix(a, "name"), strings.TrimPrefix(b, "name"))
}

func (g *Generator) items(s schema, field string, sample any, samples []any) any {
	var every []any
	for _, other := range samples {
		list, _ := other.([]any)
		every = append(every, list...)
	}
	base, _ := sample.([]any)
	count := Pick(g, 1, 2, 2, 3)
	if len(base) > 0 {
		count = min(len(base), 4) + Pick(g, 0, 0, 0, 0, 1, -1)
	}
	list := []any{}
	for i := range max(min(int64(count), s.number("maxItems", 4)), s.number("minItems", 0)) {
		seen := every
		if i < int64(len(base)) {
			seen = base[i : i+1]
		}
		item := g.value(s.child("items"), field, seen)
		// A real server refuses the second of two in a set, or in a list by name.
		if item != nil && !slices.ContainsFunc(list, func(other any) bool { return reflect.DeepEqual(s.identity(item), s.identity(other)) }) {
			list = append(list, item)
		}
	}
	return list
}

func (g *Generator) entries(s schema, field string, sample any) map[string]any {
	base, _ := sample.(map[string]any)
	names := slices.Sorted(maps.Keys(base))
	switch lower := strings.ToLower(field); {
	case s.isAmount():
		names = []string{string(v1.ResourceCPU), string(v1.ResourceMemory)}[:Pick(g, 2, 1, 2, 2)]
		for _, name := range g.Resources {
			names = append(names, string(name))
		}
	case s.text("type") == "string" && (strings.HasSuffix(lower, "selector") || strings.HasSuffix(lower, "labels")):
		return g.selected(field)
	case len(names) == 0:
		names = []string{g.word(field)}
	}
	object := map[string]any{}
	for _, name := range names {
		if value := g.value(s, name, slices.DeleteFunc([]any{base[name]}, func(v any) bool { return v == nil })); value != nil {
			object[name] = value
		}
	}
	return object
}

// selected returns labels that some pods, nodes or namespaces have.
func (g *Generator) selected(field string) map[string]any {
	switch lower := strings.ToLower(field); {
	case strings.Contains(lower, "node"):
		return map[string]any{v1.LabelTopologyZone: g.zone()}
	case strings.Contains(lower, "namespace"):
		return map[string]any{teamLabel: Pick(g, "x", "y")}
	}
	return map[string]any{appLabel: Pick(g, "a", "b")}
}

// amount is on the scale of the generator's nodes, whatever the samples have.
func (g *Generator) amount(of string) string {
	if inBytes.MatchString(of) {
		return Pick(g, "4Gi", "8Gi", "2Gi", "1Gi")
	}
	return Pick(g, "2", "1", "3", "4", "2", "8", "0")
}

var inBytes = regexp.MustCompile(`(?i)memory|storage|hugepages`)

// resourceName puts one that the scenario's pods ask for in place of a sample's extended resource.
func (g *Generator) resourceName(sample any) string {
	if text, _ := sample.(string); text != "" && !strings.Contains(text, "/") {
		return text
	}
	return string(Pick(g, append([]v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory}, g.Resources...)...))
}

var reference = regexp.MustCompile(`(namespace|node|pod|priorityclass|resource|zone)(e?s|names?)?$`)

func (g *Generator) text(s schema, field string, sample any) any {
	var text string
	switch refers := reference.FindStringSubmatch(strings.ToLower(field)); {
	case s.text("format") == "date-time":
		return Pick(g, "2000-01-01T00:00:00Z", "2000-01-01T00:00:05Z")
	case refers != nil:
		text = g.nameOf(refers[1])
	case sample != nil && !g.OneIn(6):
		return sample
	default:
		text = g.word(field)
	}
	if matches, _ := regexp.MatchString(s.text("pattern"), text); !matches || s.text("format") != "" {
		return sample
	}
	return text
}

func (g *Generator) nameOf(what string) string {
	switch what {
	case "namespace":
		return Pick(g, append([]string{v1.NamespaceDefault}, g.Namespaces[1:]...)...)
	case "node":
		return g.likelyNode()
	case "pod":
		return fmt.Sprint("p", g.Intn(g.MaxPods))
	case "priorityclass":
		return Pick(g, "c0", "c1")
	case "zone":
		return g.zone()
	}
	return g.resourceName(nil)
}

// word favours what the plugin's source compares with something of a like name.
func (g *Generator) word(field string) string {
	stem := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(field), "s"), "ie")
	words, fitting := slices.Clone(ownNames), []string(nil)
	for _, word := range g.studied.Words {
		words = append(words, word.Text)
		if beside := strings.TrimSuffix(strings.TrimSuffix(word.Beside, "name"), "y"); word.Beside == stem || beside != "" && strings.HasSuffix(stem, beside) {
			fitting = append(fitting, word.Text)
		}
	}
	if len(fitting) > 0 && !g.OneIn(4) {
		words = fitting
	}
	return Pick(g, words...)
}
