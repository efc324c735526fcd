package scenariofile

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"
	policyv1 "k8s.io/api/policy/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

func (r *reader) kind(node *yaml.Node, implied metav1.TypeMeta) (kind schema.GroupVersionKind, err error) {
	apiVersion, name := scalar(node, "apiVersion", implied.APIVersion), scalar(node, "kind", implied.Kind)
	if apiVersion == "" || name == "" {
		return kind, r.Errorf(node, "not a Kubernetes object: it needs apiVersion and kind")
	}
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil {
		return kind, r.Errorf(node, "bad apiVersion %q", apiVersion)
	}
	// The group of a custom resource always has a dot, so this is a slip.
	if kind = version.WithKind(name); !strings.Contains(kind.Group, ".") && newTyped(currentVersion(kind)) == nil {
		return kind, r.Errorf(node, "unknown kind %q in apiVersion %q", name, apiVersion)
	}
	return kind, nil
}

// newTyped returns an empty object of the kind, or nil if client-go has no type for it.
func newTyped(kind schema.GroupVersionKind) scenario.Object {
	empty, _ := scheme.Scheme.New(kind)
	object, _ := empty.(scenario.Object)
	return object
}

func (r *reader) manifest(node *yaml.Node, into *scenario.Manifest, implied metav1.TypeMeta) error {
	written, err := r.kind(node, implied)
	if err != nil {
		return err
	}
	kind := currentVersion(written)
	if into.Object = newTyped(kind); into.Object != nil {
		whole := true
		r.Unknown = func(fault *strictyaml.Error, fields iter.Seq[string]) error {
			if kind != written {
				fault.Cause += fmt.Sprintf(": %s is no longer served, so write this %s as %s", written.GroupVersion(), kind.Kind, kind.GroupVersion())
				return fault
			}
			if whole = false; r.unknown == nil && (r.wanted == nil || !isFromServer(node) && isMisspelt(fault.UnknownField, fields)) {
				r.unknown = unknownField{fault}
			}
			return nil
		}
		err = r.Decode(node, into.Object)
		if r.Unknown = nil; !whole && err == nil {
			into.Object = nil
		}
	}
	if into.Object == nil {
		loose := &unstructured.Unstructured{}
		into.Object = loose
		loose.Object, err = r.fields(node)
	}
	if err != nil {
		return err
	}
	into.GetObjectKind().SetGroupVersionKind(kind)
	// The simulated API keeps none, and they are the larger half of a dump.
	into.SetManagedFields(nil)
	if budget, ok := into.Object.(*policyv1.PodDisruptionBudget); ok && kind != written && budget.Spec.Selector.Size() == 0 {
		// An empty selector meant no pod then, and means every pod now.
		budget.Spec.Selector = nil
	}
	if into.GetName() == "" && into.GetGenerateName() != "" {
		r.generateName(*into)
	} else if into.GetName() == "" {
		return r.Errorf(node, "this %s has no metadata.name", kind.Kind)
	}
	return nil
}

// currentVersion returns the version in which schedulers read a built-in kind. The device API's
// older versions have another shape, and a binary of their time still reads them.
func currentVersion(kind schema.GroupVersionKind) schema.GroupVersionKind {
	stable := kind.GroupKind().WithVersion("v1")
	if old := strings.HasPrefix(kind.Version, "v1alpha") || strings.HasPrefix(kind.Version, "v1beta"); old && kind.Group != resourcev1.GroupName && newTyped(stable) != nil {
		return stable
	}
	return kind
}

// generateName names an object by its content, so that the order of a file means nothing.
func (r *reader) generateName(m scenario.Manifest) {
	content, _ := json.Marshal(m) // It has just been decoded.
	for sum := sha256.Sum256(content); m.GetName() == ""; sum = sha256.Sum256(sum[:]) {
		// A real server also cuts the prefix, so that the name can be a label's value.
		if name := fmt.Sprintf("%.55s%.4x", m.GetGenerateName(), sum); !r.generated[name] {
			r.generated[name] = true
			m.SetName(name)
		}
	}
}

// isFromServer reports whether an object was dumped, and not typed. A field that we do not know is
// then one of a newer release.
func isFromServer(node *yaml.Node) bool {
	_, found := at(node, "metadata", "uid")
	return found
}

// isMisspelt reports whether a name is one slip of the fingers away from a field's.
func isMisspelt(name string, fields iter.Seq[string]) bool {
	for field := range fields {
		a, b := strings.ToLower(name), strings.ToLower(field)
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		// Two letters may have changed places.
		if len(a) <= 2 && len(b) <= 2 {
			return true
		}
	}
	return false
}

// fields reads an object of no known type. Unlike Unstructured's own decoder, it takes
// one whose kind is only implied, and quotes nothing of it in an error.
func (r *reader) fields(node *yaml.Node) (fields map[string]any, err error) {
	var text json.RawMessage
	if err := r.Decode(node, &text); err != nil {
		return nil, err
	}
	if err := kubejson.Unmarshal(text, &fields); err != nil {
		return nil, r.Errorf(node, "%v", err)
	}
	return fields, nil
}
