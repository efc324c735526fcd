package private

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/scenario"
)

// structural names the fields whose values the API defines, such as "Pod" and "NoSchedule".
var structural = []string{"apiVersion", "kind", "operator", "effect", "whenUnsatisfiable", "accessModes", "phase", "call", "at", "resource"}

// isCommonWord reports whether every cluster has a word, so that it tells nothing about this one.
func isCommonWord(text string) bool {
	switch text {
	case "default", "kube-system", "root", v1.DefaultSchedulerName, "memory", "pods", "storage", "ephemeral-storage",
		v1.LabelHostname, v1.LabelTopologyZone, v1.LabelTopologyRegion, v1.LabelOSStable, v1.LabelArchStable:
		return true
	}
	// The generator's own are this short: p0, n0, app.
	return len(text) <= 3
}

// Texts returns every text in some objects that their owner may have chosen, and for the name of an
// object its kind.
func Texts(objects []scenario.Manifest) map[string]string {
	texts := map[string]string{}
	for _, m := range objects {
		_, custom := m.Object.(*unstructured.Unstructured)
		walk(treeOf(m), !custom, func(text string) string {
			if _, seen := texts[text]; !seen && !isCommonWord(text) {
				texts[text] = ""
			}
			return text
		})
		if !isCommonWord(m.GetName()) {
			texts[m.GetName()] = m.Kind().Kind
		}
	}
	return texts
}

// Present returns those of the texts that a scenario holds, sorted.
func Present(s scenario.Scenario, texts map[string]string) []string {
	found := map[string]bool{}
	eachText(s, func(text string) string {
		if _, ok := texts[text]; ok {
			found[text] = true
		}
		return text
	})
	return slices.Sorted(maps.Keys(found))
}

// Replace returns a scenario with other texts in place of some, wherever they stand whole.
func Replace(s scenario.Scenario, replacements map[string]string) scenario.Scenario {
	if len(replacements) == 0 {
		return s
	}
	return eachText(s, func(text string) string { return cmp.Or(replacements[text], text) })
}

func eachText(s scenario.Scenario, change func(string) string) scenario.Scenario {
	s.Start, s.Steps = slices.Clone(s.Start), slices.Clone(s.Steps)
	for i, m := range s.Start {
		_, custom := m.Object.(*unstructured.Unstructured)
		s.Start[i] = rewritten(m, !custom, change)
	}
	for i, step := range s.Steps {
		if step.Pause == nil {
			s.Steps[i] = rewritten(step, true, change)
			continue
		}
		pause, parts := *step.Pause, strings.Split(step.Pause.Key, "/")
		for j := range parts {
			parts[j] = change(parts[j])
		}
		pause.Key, s.Steps[i].Pause = strings.Join(parts, "/"), &pause
	}
	return s
}

// rewritten returns the value itself if nothing changes, or if its type cannot hold the change.
func rewritten[T scenario.Manifest | scenario.Step](value T, typed bool, change func(string) string) T {
	changed := false
	tree := walk(treeOf(value), typed, func(text string) string {
		next := change(text)
		changed = changed || next != text
		return next
	})
	var result T
	if data, err := json.Marshal(tree); !changed || err != nil || json.Unmarshal(data, &result) != nil {
		return value
	}
	return result
}

func treeOf[T scenario.Manifest | scenario.Step](value T) (tree any) {
	data, _ := json.Marshal(value) // It came from JSON, or from the generator.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&tree)
	return tree
}

// freeForm names the fields of Kubernetes' types whose keys users choose.
var freeForm = []string{"labels", "annotations", "matchLabels", "nodeSelector", "data", "requests", "limits", "capacity", "allocatable", "volumeAttributes", "parameters"}

// walk changes the texts of a JSON value. Of a typed one it leaves those that the API defines.
func walk(value any, typed bool, change func(string) string) any {
	var visit func(value any, parent string) any
	visit = func(value any, parent string) any {
		switch value := value.(type) {
		case string:
			return change(value)
		case []any:
			for i := range value {
				value[i] = visit(value[i], "item")
			}
		case map[string]any:
			result := make(map[string]any, len(value))
			for key, child := range value {
				switch {
				case slices.Contains(freeForm, parent):
					result[change(key)] = visit(child, "item")
				case (typed || parent == "") && slices.Contains(structural, key):
					result[key] = child
				default:
					result[key] = visit(child, key)
				}
			}
			return result
		}
		return value
	}
	return visit(value, "")
}
