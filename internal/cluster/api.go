package cluster

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/schedshake/schedshake/harness/scenario"
)

// API is what a cluster serves beside the built-in kinds, and the version that it
// reports. It never changes, so any number of clusters may share one.
type API struct {
	version *version.Version
	custom  []*definition
}

// plainAPI reports the oldest release whose behaviour the store copies.
var plainAPI = &API{version: version.MajorMinor(1, 35)}

// NewAPI takes CRDs from scenariofile.ParseCRDs, of which the last of a name counts, and a
// Kubernetes version such as "1.36", or none.
func NewAPI(crds []scenario.Manifest, serverVersion string) (*API, error) {
	builtIn() // So that no request pays for it.
	api := &API{version: plainAPI.version}
	if serverVersion != "" {
		var err error
		if api.version, err = version.ParseGeneric(serverVersion); err != nil {
			return nil, fmt.Errorf("the server version %q is not a Kubernetes version, such as 1.36", serverVersion)
		}
	}
	for _, crd := range crds {
		d, err := define(crd)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", crd.Ref(), err)
		}
		api.custom = append(slices.DeleteFunc(api.custom, func(other *definition) bool { return other.resource == d.resource }), d)
	}
	return api, nil
}

// Define sets the API. It comes before Load.
func (c *Cluster) Define(api *API) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.api = api
	for _, d := range api.custom {
		c.table(d.resource).custom = d
	}
}

func (a *API) definitionOf(kind schema.GroupKind) *definition {
	for _, d := range a.custom {
		if d.kind == kind.Kind && d.resource.Group == kind.Group {
			return d
		}
	}
	return nil
}

// endpoint is one version of one resource.
type endpoint struct {
	resource   schema.GroupResource
	kind       schema.GroupVersionKind
	namespaced bool
	// goType is nil for a kind that client-go lacks.
	goType       reflect.Type
	subresources []string
	// custom is set for a custom resource.
	custom *definition
	// unmodelled marks a version that the store holds no objects in. It has only
	// lists and watches.
	unmodelled bool
}

// clusterScoped lists the built-in kinds that have no namespace.
var clusterScoped = []string{
	"Node", "Namespace", "PriorityClass", "RuntimeClass", "PersistentVolume", "StorageClass", "CSINode", "CSIDriver",
	"VolumeAttachment", "VolumeAttributesClass", "DeviceClass", "ResourceSlice", "DeviceTaintRule", "ResourcePoolStatusRequest",
	"ComponentStatus", "ClusterRole", "ClusterRoleBinding", "CertificateSigningRequest", "ClusterTrustBundle", "FlowSchema",
	"PriorityLevelConfiguration", "IngressClass", "IPAddress", "ServiceCIDR", "StorageVersion", "StorageVersionMigration",
	"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
	"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
}

func isStable(version string) bool {
	return !strings.Contains(version, "alpha") && !strings.Contains(version, "beta")
}

// builtIn holds client-go's kinds by group. It does not read client-go's own scheme, to
// which plugins add their kinds.
var builtIn = sync.OnceValue(func() map[string][]endpoint {
	types := runtime.NewScheme()
	_ = scheme.AddToScheme(types) // It has succeeded once already, for client-go.
	groups := map[string][]endpoint{}
	for kind, goType := range types.AllKnownTypes() {
		if _, stored := goType.FieldByName("ObjectMeta"); !stored || !types.Recognizes(kind.GroupVersion().WithKind(kind.Kind+"List")) {
			continue
		}
		plural, _ := meta.UnsafeGuessKindToResource(kind)
		e := endpoint{resource: plural.GroupResource(), kind: kind, goType: goType, namespaced: !slices.Contains(clusterScoped, kind.Kind)}
		if e.resource == pods {
			e.subresources = []string{"binding", "eviction", "resize"}
		}
		if _, ok := goType.FieldByName("Status"); ok {
			e.subresources = append(e.subresources, "status")
		}
		groups[kind.Group] = append(groups[kind.Group], e)
	}
	for _, group := range groups {
		slices.SortFunc(group, func(a, b endpoint) int {
			return cmp.Or(cmp.Compare(a.kind.Version, b.kind.Version), cmp.Compare(a.resource.Resource, b.resource.Resource))
		})
		for i, e := range group {
			group[i].unmodelled = !isStable(e.kind.Version) &&
				slices.ContainsFunc(group, func(other endpoint) bool { return other.resource == e.resource && isStable(other.kind.Version) })
		}
	}
	return groups
})

// endpoints lists every version of every resource in a group.
func (a *API) endpoints(group string) []endpoint {
	all := slices.Clip(builtIn()[group])
	for _, d := range a.custom {
		if d.resource.Group == group {
			all = append(all, d.endpoints...)
		}
	}
	return all
}

// endpoint also makes one up for a built-in resource of an older or newer release.
func (a *API) endpoint(version schema.GroupVersion, resource string) (endpoint, bool) {
	unknown := endpoint{resource: version.WithResource(resource).GroupResource(), kind: version.WithKind(""), namespaced: true, unmodelled: true}
	for _, e := range a.endpoints(version.Group) {
		if e.resource.Resource == resource && e.kind.Version == version.Version {
			return e, true
		} else if e.resource.Resource == resource {
			unknown.kind.Kind = e.kind.Kind
		}
	}
	return unknown, version.Group != "" && builtIn()[version.Group] != nil
}
