package e2e

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// catalogue is by plural, and by plural and group, such as "events.events.k8s.io".
type catalogue map[string]resource

type resource struct {
	kind       schema.GroupVersionKind
	plural     string
	namespaced bool
	verbs      []string
}

func discover(t *testing.T, config *rest.Config) catalogue {
	client, err := discovery.NewDiscoveryClientForConfig(config)
	check(t, err)
	client.UseLegacyDiscovery = true
	_, lists, err := client.ServerGroupsAndResources()
	check(t, err)
	found := catalogue{}
	// The core group is first, and so is each group's preferred version.
	for _, list := range lists {
		for _, r := range list.APIResources {
			kind := schema.FromAPIVersionAndKind(list.GroupVersion, r.Kind)
			for _, name := range []string{r.Name, r.Name + "." + kind.Group} {
				if _, taken := found[name]; !taken {
					found[name] = resource{kind, r.Name, r.Namespaced, slices.Sorted(slices.Values(r.Verbs))}
				}
			}
		}
	}
	return found
}

func (r resource) path(namespace string) string {
	prefix := "/apis/"
	if r.kind.Group == "" {
		prefix = "/api/"
	}
	if prefix += r.kind.GroupVersion().String(); r.namespaced && namespace != metav1.NamespaceAll {
		prefix += "/namespaces/" + namespace
	}
	return path.Join(prefix, r.plural)
}

// labelled gives an object its kind, unless it has one.
func (r resource) labelled(object document) document {
	result := document{"apiVersion": r.kind.GroupVersion().String(), "kind": r.kind.Kind}
	maps.Copy(result, object)
	return result
}

// discovery wants each resource that a real server stores to have the same kind, version
// and scope here, and its status subresource if it has one.
func (s *suite) discovery(t *testing.T) {
	real := discover(t, s.real)
	for name, want := range real {
		extension := want.kind.Group == "apiextensions.k8s.io" || want.kind.Group == "apiregistration.k8s.io"
		if !strings.Contains(name, ".") || extension || !slices.Contains(want.verbs, "watch") && !strings.HasSuffix(want.plural, "/status") {
			continue
		}
		if got := s.resources[name]; got.kind != want.kind || got.namespaced != want.namespaced {
			t.Errorf("%s is %+v, and %+v on a real server", name, got, want)
		}
	}
	if len(real) < 100 {
		t.Errorf("a real server has only %d resources", len(real))
	}
}
