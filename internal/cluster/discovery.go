package cluster

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
)

// discover answers the paths that name no resource.
func (a *API) discover(parts []string) (reply, error) {
	var document any
	switch first, depth := parts[0], len(parts); {
	case depth == 1 && (first == "healthz" || first == "livez" || first == "readyz"):
		return replyWith(http.StatusOK, "text/plain", []byte("ok")), nil
	case depth == 1 && first == "version":
		document = version.Info{
			Major: fmt.Sprint(a.version.Major()), Minor: fmt.Sprint(a.version.Minor()),
			GitVersion: fmt.Sprintf("v%d.%d.%d", a.version.Major(), a.version.Minor(), a.version.Patch()),
		}
	case depth == 1 && first == "api":
		document = metav1.APIVersions{TypeMeta: metav1.TypeMeta{Kind: "APIVersions"}, Versions: []string{"v1"}}
	case depth == 1 && first == "apis":
		document = a.groups()
	case depth == 2 && first == "apis":
		if group := a.group(parts[1]); len(group.Versions) > 0 {
			group.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "APIGroup"}
			document = group
		}
	case depth == 2 && first == "api" || depth == 3 && first == "apis":
		groupVersion, _ := schema.ParseGroupVersion(strings.Join(parts[1:], "/")) // It has at most one slash.
		if list := a.resources(groupVersion); len(list.APIResources) > 0 {
			document = list
		}
	}
	if document == nil {
		return reply{}, errNoSuchPath
	}
	return jsonReply(http.StatusOK, document), nil
}

func (a *API) groups() metav1.APIGroupList {
	names := slices.Collect(maps.Keys(builtIn()))
	for _, d := range a.custom {
		names = append(names, d.resource.Group)
	}
	slices.Sort(names)
	list := metav1.APIGroupList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIGroupList"}}
	for _, name := range slices.Compact(names) {
		if group := a.group(name); name != "" && len(group.Versions) > 0 {
			list.Groups = append(list.Groups, group)
		}
	}
	return list
}

// group leaves out the alpha and beta versions of built-in kinds, as most clusters do.
func (a *API) group(name string) metav1.APIGroup {
	var versions []string
	for _, e := range a.endpoints(name) {
		if e.custom != nil || isStable(e.kind.Version) {
			versions = append(versions, e.kind.Version)
		}
	}
	slices.SortFunc(versions, func(a, b string) int { return version.CompareKubeAwareVersionStrings(b, a) })
	group := metav1.APIGroup{Name: name}
	for _, v := range slices.Compact(versions) {
		group.Versions = append(group.Versions, metav1.GroupVersionForDiscovery{GroupVersion: name + "/" + v, Version: v})
		group.PreferredVersion = group.Versions[0]
	}
	return group
}

func (a *API) resources(groupVersion schema.GroupVersion) metav1.APIResourceList {
	list := metav1.APIResourceList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"}, GroupVersion: groupVersion.String()}
	for _, e := range a.endpoints(groupVersion.Group) {
		if e.kind.Version != groupVersion.Version {
			continue
		}
		resource := metav1.APIResource{
			Name: e.resource.Resource, SingularName: strings.ToLower(e.kind.Kind), Kind: e.kind.Kind, Namespaced: e.namespaced,
			Verbs: []string{"create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"},
		}
		if e.custom != nil {
			resource.ShortNames = e.custom.shortNames
		}
		if e.unmodelled {
			resource.Verbs, e.subresources = []string{"list", "watch"}, nil
		}
		list.APIResources = append(list.APIResources, resource)
		for _, name := range e.subresources {
			sub := metav1.APIResource{Name: resource.Name + "/" + name, Kind: resource.Kind, Namespaced: e.namespaced, Verbs: []string{"get", "patch", "update"}}
			switch name {
			case "binding":
				sub.Kind, sub.Verbs = "Binding", []string{"create"}
			case "eviction":
				sub.Group, sub.Version, sub.Kind, sub.Verbs = "policy", "v1", "Eviction", []string{"create"}
			}
			list.APIResources = append(list.APIResources, sub)
		}
	}
	return list
}
