package generate

import (
	"maps"
	"slices"
	"strconv"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/schedshake/schedshake/harness/scenario"
)

// customKind is what a CRD of the user's defines.
type customKind struct {
	apiVersion, kind, resource string
	namespaced, hasStatus      bool
	schema                     schema
	samples                    []any
}

// kindOf returns nil for a kind whose objects cannot be written.
func kindOf(crd scenario.Manifest) (kind *customKind) {
	loose, ok := crd.Object.(*unstructured.Unstructured)
	if !ok {
		return nil
	}
	spec := schema(loose.Object).child("spec")
	for _, item := range spec.list("versions") {
		version, _ := item.(map[string]any)
		if version["served"] == true && (kind == nil || version["storage"] == true) {
			kind = &customKind{
				apiVersion: spec.text("group") + "/" + schema(version).text("name"), kind: spec.child("names").text("kind"), resource: spec.child("names").text("plural"),
				namespaced: spec["scope"] == "Namespaced", hasStatus: schema(version).child("subresources")["status"] != nil,
				schema: schema(version).child("schema").child("openAPIV3Schema"),
			}
		}
	}
	return kind
}

func (c *Config) customKindOf(ref scenario.Ref) *customKind {
	for _, kind := range c.studied.kinds {
		if kind.kind == ref.Kind {
			return kind
		}
	}
	return nil
}

// customResources are why the user's plugin is being run, so most scenarios have them.
var customResources = &Feature{
	Percent:    92,
	Background: true,
	needs:      func(c *Config) bool { return len(c.studied.kinds) > 0 },
	Setup:      []func(*Generator) scenario.Step{(*Generator).addCustom, (*Generator).addCustom},
	Moves: []Move{
		{Weight: 12, Do: func(g *Generator) scenario.Step { return g.keepCustom(g.customRef()) }},
		{Weight: 6, When: func(g *Generator) bool { return len(g.custom) > 0 }, Do: func(g *Generator) scenario.Step { return g.keepCustom(Pick(g, g.custom...)) }},
		{Weight: 8, When: func(g *Generator) bool { return len(g.custom) > 0 && len(g.Pods) <= g.MaxPods && len(g.queued) == 0 }, Do: (*Generator).createFlock},
	},
}

// addCustom prefers a name that is free.
func (g *Generator) addCustom() scenario.Step {
	ref := g.customRef()
	for try := 0; try < 2 && slices.Contains(g.custom, ref); try++ {
		ref = g.customRef()
	}
	return Create(g.customObject(ref))
}

// customRef takes a name that the labels or annotations of pods and nodes may hold. If none may, there is
// one object to a namespace or to a node.
func (g *Generator) customRef() scenario.Ref {
	kind := Pick(g, g.studied.kinds...)
	ref := scenario.Ref{Kind: kind.kind, Name: ownNames[0]}
	var names []string
	for _, choice := range slices.Concat(g.PodLabels, g.PodAnnotations, g.NodeLabels) {
		names = append(names, choice.Values...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return len(validation.IsDNS1123Subdomain(name)) > 0 || name[0] <= '9' })
	switch {
	case len(names) > 0 && (kind.namespaced || !g.OneIn(5)):
		ref.Name = Pick(g, names...)
	case !kind.namespaced:
		ref.Name = g.likelyNode()
	}
	if kind.namespaced {
		ref.Namespace = Pick(g, g.Namespaces...)
	}
	return ref
}

// likelyNode may name one that a later step creates.
func (g *Generator) likelyNode() string {
	if len(g.nodes) > 0 && !g.OneIn(4) {
		return g.someNode()
	}
	return "n" + strconv.Itoa(g.Intn(g.maxNodes))
}

func (g *Generator) customObject(ref scenario.Ref) *unstructured.Unstructured {
	kind := g.customKindOf(ref)
	content, _ := g.value(kind.schema, "", kind.samples).(map[string]any)
	object := &unstructured.Unstructured{Object: content}
	delete(content, "metadata")
	object.SetAPIVersion(kind.apiVersion)
	object.SetKind(kind.kind)
	object.SetNamespace(ref.Namespace)
	object.SetName(ref.Name)
	// A creation discards it.
	if kind.hasStatus && !slices.Contains(g.custom, ref) {
		delete(content, "status")
	}
	g.decorateOther(object)
	g.callHooks(object)
	return object
}

func (g *Generator) keepCustom(ref scenario.Ref) scenario.Step {
	kind := g.customKindOf(ref)
	object := g.customObject(ref)
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(kind.schema.child("properties"))) {
		inner := slices.Sorted(maps.Keys(kind.schema.child("properties").child(name).child("properties")))
		if name == "spec" && len(inner) > 0 {
			for _, field := range inner {
				paths = append(paths, name+"."+field)
			}
		} else if !isHeader(name) && (name != "status" || g.OneIn(3)) {
			paths = append(paths, name)
		}
	}
	switch {
	case kind.schema.hasRules():
		// They may forbid the change.
		paths = nil
	case len(paths) > 1 && len(g.Hooks) == 0 && g.OneIn(2):
		paths = []string{Pick(g, paths...)}
	case len(g.otherAnnotations) > 0:
		paths = append(paths, "metadata.annotations")
	}
	return g.upkeep(object, paths...)
}

func isHeader(name string) bool { return name == "apiVersion" || name == "kind" || name == "metadata" }

// createFlock makes a few pods that are alike and belong to one custom resource, as the members of a gang are.
func (g *Generator) createFlock() scenario.Step {
	owner := Pick(g, g.custom...)
	first := g.pod(scenario.PodRef{Namespace: owner.Namespace, Name: g.freePodName()})
	pod := first.Object.(*v1.Pod)
	for values, choices := range map[*map[string]string][]Choice{&pod.Labels: g.PodLabels, &pod.Annotations: g.PodAnnotations} {
		for _, choice := range choices {
			if slices.Contains(choice.Values, owner.Name) {
				Set(values, choice.Key, owner.Name)
			}
		}
	}
	for range 1 + g.Intn(2) {
		next := pod.DeepCopy()
		next.Name = g.freePodName()
		if !g.OneIn(4) {
			next.Spec.NodeName = ""
		}
		g.queued = append(g.queued, Create(next))
		g.observe(Create(next))
	}
	return scenario.Step{Create: first}
}

// adoptedNames are those of the starting state's custom resources that this scenario acts on.
func (g *Generator) adoptedNames() (names []string) {
	for _, ref := range g.custom {
		if len(validation.IsValidLabelValue(ref.Name)) == 0 {
			names = append(names, ref.Name, ref.Name)
		}
	}
	return names
}
