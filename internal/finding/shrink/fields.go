package shrink

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
)

// dropFields removes the parts of each object that the failure does not need. It
// works on JSON, so it needs to know no kind. The API refuses an object that has
// lost too much, and then the scenario no longer fails.
func (k *shrinker) dropFields() {
	for i := range k.best.Start {
		k.prune(k.best.Start[i], func(s *scenario.Scenario, m *scenario.Manifest) { s.Start[i] = *m })
	}
	for i, step := range k.best.Steps {
		if step.Create != nil {
			k.prune(*step.Create, func(s *scenario.Scenario, m *scenario.Manifest) { s.Steps[i].Create = m })
		} else if step.Recreate != nil {
			k.prune(*step.Recreate, func(s *scenario.Scenario, m *scenario.Manifest) { s.Steps[i].Recreate = m })
		} else if step.Update != nil && len(step.Update.Patch) > 0 {
			k.prunePatch(i, *step.Update)
		}
	}
}

func (k *shrinker) prunePatch(i int, update scenario.Update) {
	root, err := decode(update.Patch)
	if err != nil {
		return
	}
	// A patch says what it is about in its step.
	kept := slices.DeleteFunc(slices.Clone(needed), func(name string) bool { return name == "metadata" || name == "spec" })
	prune(root, kept, func() bool {
		next := update
		next.Patch, _ = json.Marshal(root) // It has come from JSON.
		return k.try(func(s *scenario.Scenario) { s.Steps[i].Update = &next })
	})
}

func decode(text []byte) (root any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&root)
	return root, err
}

// identifying names the fields that say what a thing is. They stay while their parent does.
var identifying = []string{"apiVersion", "kind", "metadata", "spec", "name", "namespace"}

// needed adds those that a real API server requires.
var needed = append(slices.Clip(identifying),
	"image", "key", "operator", "values", "value", "effect",
	"topologyKey", "maxSkew", "whenUnsatisfiable", "containerPort", "weight", "preference", "podAffinityTerm",
	"type", "driver", "pool", "generation", "resourceSliceCount", "deviceClassName",
	"provisioner", "accessModes", "storage", "claimName", "resourceClaimName", "csi", "volumeHandle", "exactly",
	"nodeID", "schedulingPolicy", "policy", "gang", "basic", "minCount", "podGroupName", "podGroup", "podGroups", "persistentVolumeClaim",
	"volumeClaimTemplate", "volumeID", "pdName", "iqn", "targetPortal", "monitors", "attacher", "source", "persistentVolumeName",
	"handler", "action", "exitCodes", "cel", "expression", "counterSet", "counters", "taint", "resourceClaimTemplateName",
)

func (k *shrinker) prune(m scenario.Manifest, put func(*scenario.Scenario, *scenario.Manifest)) {
	current, _ := json.Marshal(m) // What cannot be written cannot be decoded either.
	root, err := decode(current)
	if err != nil {
		return
	}
	kept := needed
	if group := m.Kind().Group; strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") {
		// A custom resource may hold anything under those names, and its schema says what it needs.
		kept = identifying
	}
	prune(root, kept, func() bool {
		var candidate scenario.Manifest
		data, err := json.Marshal(root)
		if err != nil || json.Unmarshal(data, &candidate) != nil {
			return false
		}
		// A type may write a field that was dropped. That is no gain.
		if data, err = json.Marshal(candidate); err != nil || len(data) >= len(current) {
			return false
		}
		if !k.try(func(s *scenario.Scenario) { put(s, &candidate) }) {
			return false
		}
		current = data
		return true
	})
}

// prune removes each part of a JSON value in turn, outer parts first, and puts it
// back unless the test passes without it.
func prune(value any, kept []string, passes func() bool) {
	parts, _ := value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part := parts[name]
		if !slices.Contains(kept, name) {
			if delete(parts, name); passes() {
				continue
			}
		}
		parts[name] = part
		if list, ok := part.([]any); ok {
			pruneList(list, kept, func(rest []any) { parts[name] = rest }, passes)
		} else {
			prune(part, kept, passes)
		}
	}
}

func pruneList(list []any, kept []string, put func([]any), passes func() bool) {
	for i := len(list) - 1; i >= 0; i-- {
		if rest := slices.Concat(list[:i], list[i+1:]); len(rest) > 0 {
			if put(rest); passes() {
				list = rest
				continue
			}
			put(list)
		}
		prune(list[i], kept, passes)
	}
}
