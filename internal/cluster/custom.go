package cluster

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	openapi "k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/schedshake/schedshake/harness/scenario"
)

// definition is a CustomResourceDefinition. Its objects are stored unstructured, under
// the storage version and its schema. The other versions differ only in name.
type definition struct {
	resource   schema.GroupResource
	kind       string
	namespaced bool
	shortNames []string
	endpoints  []endpoint

	storageVersion string
	hasStatus      bool
	// shape and rules are the schema, in two forms. Both are nil if there is none.
	shape map[string]any
	rules *spec.Schema
}

func define(m scenario.Manifest) (*definition, error) {
	loose, ok := m.Object.(*unstructured.Unstructured)
	if !ok {
		return nil, errors.New("it is not a CustomResourceDefinition")
	}
	var crd struct {
		Spec struct {
			Group string `json:"group"`
			Scope string `json:"scope"`
			Names struct {
				Kind       string   `json:"kind"`
				Plural     string   `json:"plural"`
				ShortNames []string `json:"shortNames"`
			} `json:"names"`
			Versions []struct {
				Name         string                    `json:"name"`
				Served       bool                      `json:"served"`
				Storage      bool                      `json:"storage"`
				Subresources map[string]any            `json:"subresources"`
				Schema       map[string]map[string]any `json:"schema"`
			} `json:"versions"`
		} `json:"spec"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(loose.Object, &crd); err != nil {
		return nil, err
	}
	d := &definition{
		resource: schema.GroupResource{Group: crd.Spec.Group, Resource: crd.Spec.Names.Plural},
		kind:     crd.Spec.Names.Kind, namespaced: crd.Spec.Scope == "Namespaced", shortNames: crd.Spec.Names.ShortNames,
	}
	for _, version := range crd.Spec.Versions {
		e := endpoint{resource: d.resource, kind: schema.GroupVersionKind{Group: d.resource.Group, Version: version.Name, Kind: d.kind}, namespaced: d.namespaced, custom: d}
		if version.Subresources["status"] != nil {
			e.subresources = []string{"status"}
		}
		if version.Served {
			d.endpoints = append(d.endpoints, e)
		}
		if version.Storage {
			d.storageVersion, d.hasStatus, d.shape = e.kind.GroupVersion().String(), e.subresources != nil, version.Schema["openAPIV3Schema"]
		}
	}
	if d.shape == nil {
		return d, nil
	}
	text, err := json.Marshal(d.shape)
	if err == nil {
		err = json.Unmarshal(text, &d.rules)
	}
	return d, err
}

// admit prunes, defaults and validates an object by its schema.
func (d *definition) admit(object *unstructured.Unstructured) error {
	kind := object.GroupVersionKind()
	stored := kind.Kind == d.kind && object.GetAPIVersion() == d.storageVersion
	if !stored && !slices.ContainsFunc(d.endpoints, func(e endpoint) bool { return e.kind == kind }) {
		return invalid(object, field.Invalid(field.NewPath("apiVersion"), object.GetAPIVersion(), "the CRD serves no "+kind.Kind+" in this version"))
	}
	object.SetAPIVersion(d.storageVersion)
	if err := tidyMetadata(object); err != nil {
		return invalid(object, field.Invalid(field.NewPath("metadata"), field.OmitValueType{}, err.Error()))
	}
	if d.shape == nil {
		return nil
	}
	conform(object.Object, d.shape, true)
	var faults []*field.Error
	for _, err := range openapi.NewSchemaValidator(d.rules, nil, "", strfmt.Default).Validate(object.Object).Errors {
		path, cause, _ := strings.Cut(err.Error(), " in body ")
		faults = append(faults, field.Invalid(field.NewPath(path), field.OmitValueType{}, cause))
	}
	if len(faults) > 0 {
		slices.SortFunc(faults, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
		return invalid(object, faults...)
	}
	return nil
}

// tidyMetadata drops empty and unknown fields, which would make a write look like a change.
func tidyMetadata(object *unstructured.Unstructured) error {
	metadata, err := metadataOf(object)
	if err == nil {
		object.Object["metadata"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&metadata)
	}
	return err
}

func isHeader(name string) bool { return name == "apiVersion" || name == "kind" || name == "metadata" }

// conform removes what a schema does not describe, and adds its defaults.
func conform(value any, shape map[string]any, root bool) {
	if list, ok := value.([]any); ok {
		if items, ok := shape["items"].(map[string]any); ok {
			for _, item := range list {
				conform(item, items, false)
			}
		}
	}
	fields, ok := value.(map[string]any)
	if !ok {
		return
	}
	properties, _ := shape["properties"].(map[string]any)
	for name, property := range properties {
		inner, _ := property.(map[string]any)
		if old, set := fields[name]; inner["default"] != nil && (!set || old == nil && inner["nullable"] != true) {
			fields[name] = runtime.DeepCopyJSONValue(inner["default"])
		}
	}
	for name, child := range fields {
		inner, described := properties[name].(map[string]any)
		if !described {
			inner, described = shape["additionalProperties"].(map[string]any)
		}
		switch {
		case isHeader(name) && (root || shape["x-kubernetes-embedded-resource"] == true):
		case described && (child != nil || inner["nullable"] == true):
			conform(child, inner, false)
		case described || shape["x-kubernetes-preserve-unknown-fields"] != true && shape["additionalProperties"] != true:
			delete(fields, name)
		}
	}
}

// separate keeps status apart if the definition does, and counts generations: without
// a status subresource, a change of status is one too.
func (d *definition) separate(old, next *unstructured.Unstructured, subresource string) error {
	status, set := old.Object["status"]
	if subresource == "status" {
		status, set = next.Object["status"]
		next.Object = runtime.DeepCopyJSON(old.Object)
	}
	if d.hasStatus {
		if delete(next.Object, "status"); set {
			next.Object["status"] = runtime.DeepCopyJSONValue(status)
		}
	}
	strip(next)
	if err := d.admit(next); err != nil {
		return err
	}
	content := func(object *unstructured.Unstructured) map[string]any {
		fields := maps.Clone(object.Object)
		delete(fields, "metadata")
		return fields
	}
	if subresource != "status" && !same(content(old), content(next)) {
		next.SetGeneration(old.GetGeneration() + 1)
	}
	return nil
}
