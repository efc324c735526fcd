package generate

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate/vocabulary"
)

// studied is what the user's files and source suggest, beside what their options say.
type studied struct {
	vocabulary.Vocabulary
	kinds []*customKind
}

// Study adds the kinds of some CRDs, and what samples and a plugin's source have in them. It comes after the user's options.
func (c *Config) Study(crds, samples []scenario.Manifest, source vocabulary.Vocabulary) {
	c.studied = studied{Vocabulary: vocabulary.Vocabulary{Words: source.Words}}
	for _, crd := range crds {
		if kind := kindOf(crd); kind != nil {
			c.studied.kinds = append(c.studied.kinds, kind)
		}
	}
	for _, sample := range samples {
		c.studySample(sample)
	}
	for _, key := range source.Keys {
		c.learnKey(key)
	}
	for _, name := range source.Resources {
		c.learnResource(name)
	}
}

func (c *Config) studySample(sample scenario.Manifest) {
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(sample.Object) // It has come from a file.
	owner := map[string]vocabulary.Owner{"Pod": vocabulary.Pods, "Node": vocabulary.Nodes}[sample.Kind().Kind]
	template, isWorkload, _ := unstructured.NestedMap(content, "spec", "template")
	if kind := c.customKindOf(sample.Ref()); kind != nil {
		kind.samples, owner = append(kind.samples, content), vocabulary.Others
	} else if isWorkload {
		content, owner = template, vocabulary.Pods
	} else if owner == vocabulary.Unknown {
		owner = vocabulary.Others
	}
	for _, field := range []string{"labels", "annotations"} {
		values, _, _ := unstructured.NestedStringMap(content, "metadata", field)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			c.learnKey(vocabulary.Key{Name: name, Annotation: field == "annotations", On: owner, Values: []string{values[name]}})
		}
	}
	c.findResources(content, "")
}

// findResources takes the names that are given an amount, and the names in a list of resources.
func (c *Config) findResources(value any, field string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			c.findResources(item, field)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if text, _ := value[name].(string); name == "name" && aboutResources(field) {
				c.learnResource(text)
			} else if _, isAmount := amountOf(value[name]); isAmount && field != "labels" && field != "annotations" {
				c.learnResource(name)
			}
			c.findResources(value[name], name)
		}
	}
}

func aboutResources(field string) bool { return strings.Contains(strings.ToLower(field), "resource") }

// builtInKey matches what the generator, or a real cluster, has its own meaning for.
var builtInKey = regexp.MustCompile(`^app$|(^|\.)kubernetes\.io/`)

func (c *Config) learnResource(name string) {
	known := slices.Contains(c.Resources, v1.ResourceName(name)) || slices.Contains(c.studied.Resources, name)
	if !known && strings.Contains(name, "/") && !builtInKey.MatchString(name) && len(validation.IsQualifiedName(name)) == 0 {
		c.studied.Resources = append(c.studied.Resources, name)
	}
}

// learnKey leaves a key to the user's options if they name it.
func (c *Config) learnKey(key vocabulary.Key) {
	given := slices.ContainsFunc(slices.Concat(c.PodLabels, c.PodAnnotations, c.NodeLabels), func(choice Choice) bool { return choice.Key == key.Name })
	if given || builtInKey.MatchString(key.Name) || len(validation.IsQualifiedName(strings.ToLower(key.Name))) > 0 {
		return
	}
	key.Values = slices.DeleteFunc(slices.Clone(key.Values), func(value string) bool { return !key.Annotation && len(validation.IsValidLabelValue(value)) > 0 })
	i := slices.IndexFunc(c.studied.Keys, func(other vocabulary.Key) bool {
		return other.Name == key.Name && other.Annotation == key.Annotation && other.On == key.On
	})
	if i < 0 {
		c.studied.Keys = append(c.studied.Keys, key)
		return
	}
	c.studied.Keys[i].Values = append(c.studied.Keys[i].Values, key.Values...)
}

// ownNames are those of custom resources, and so the values of a key that may name one.
var ownNames = []string{"g0", "g0", "g1"}

// takeStudied gives a scenario most of the studied keys and one of the resources, as if the user had named them.
func (g *Generator) takeStudied() {
	if len(g.studied.Keys) == 0 && len(g.studied.Resources) == 0 {
		return
	}
	wanted := 0
	for range 3 {
		wanted |= g.Intn(1 << 16)
	}
	for i, key := range g.studied.Keys {
		choice := Choice{key.Name, key.Values}
		if len(key.Values) == 0 {
			choice.Values = slices.Concat(ownNames, g.adoptedNames())
		}
		lists := map[vocabulary.Owner][]*[]Choice{
			vocabulary.Pods: {&g.PodLabels, &g.PodAnnotations}, vocabulary.Nodes: {&g.NodeLabels, &g.nodeAnnotations}, vocabulary.Others: {&g.otherLabels, &g.otherAnnotations},
		}
		for owner, pair := range lists {
			if list := pair[0]; wanted>>(i%16)&1 == 1 && (key.On == owner || key.On == vocabulary.Unknown && owner != vocabulary.Nodes) {
				if key.Annotation {
					list = pair[1]
				}
				*list = append(slices.Clip(*list), choice)
			}
		}
	}
	if len(g.studied.Resources) > 0 && g.OneIn(2) {
		g.Resources = append(slices.Clip(g.Resources), v1.ResourceName(Pick(g, g.studied.Resources...)))
	}
}
