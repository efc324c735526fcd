// Package apifields says what the rules make of each field of the objects that scheduling reads.
package apifields

import (
	_ "embed"
	"reflect"
	"strings"
	"sync"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

//go:embed fields.txt
var listing string

// class is what the rules make of a field. fields.txt defines each.
type class string

const (
	modelled  class = "modelled"
	ignored   class = "ignored"
	narrowing class = "narrowing"
	undecided class = "undecided"
)

// classes is by the names of a Go type and its field, since those are the same in every release.
var classes = sync.OnceValue(func() map[[2]string]class {
	all := map[[2]string]class{}
	for line := range strings.Lines(listing) {
		if words := strings.Fields(line); len(words) > 2 && words[0] != "#" {
			for _, field := range words[2:] {
				all[[2]string{words[0], field}] = class(strings.TrimSuffix(words[1], ":"))
			}
		}
	}
	return all
})

// isAPI leaves out metadata, quantities, times and label selectors.
func isAPI(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), "k8s.io/api/")
}

// Undecided returns a field of a spec that is set and that the rules cannot reason about, or "".
// A field from a release later than the list is such a one.
func Undecided[Spec v1.PodSpec | v1.PersistentVolumeSpec](spec *Spec) string {
	return undecidedIn(reflect.ValueOf(spec))
}

// UndecidedIn is Undecided for a whole object.
func UndecidedIn(object scenario.Object) string { return undecidedIn(reflect.ValueOf(object)) }

func undecidedIn(value reflect.Value) string {
	switch {
	case value.Kind() == reflect.Pointer && !value.IsNil():
		return undecidedIn(value.Elem())
	case value.Kind() == reflect.Slice:
		for i := range value.Len() {
			if found := undecidedIn(value.Index(i)); found != "" {
				return found
			}
		}
	case isAPI(value.Type()):
		for i := range value.NumField() {
			field, name := value.Field(i), [2]string{value.Type().Name(), value.Type().Field(i).Name}
			switch class := classes()[name]; {
			case field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0 || class == ignored || class == narrowing:
			case name[1] == "TypeMeta" || name[1] == "ObjectMeta":
			case class != modelled:
				return name[0] + "." + name[1]
			default:
				if found := undecidedIn(field); found != "" {
					return found
				}
			}
		}
	}
	return ""
}

// Unlisted returns the fields of this build's API types that have no class.
func Unlisted() (missing []string) {
	seen := map[reflect.Type]bool{}
	var walk func(reflect.Type)
	walk = func(t reflect.Type) {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		if seen[t] || !isAPI(t) {
			return
		}
		seen[t] = true
		for i := range t.NumField() {
			switch field := t.Field(i); classes()[[2]string{t.Name(), field.Name}] {
			case modelled:
				walk(field.Type)
			case ignored, narrowing, undecided:
			default:
				if field.Name != "TypeMeta" && field.Name != "ObjectMeta" {
					missing = append(missing, t.Name()+"."+field.Name)
				}
			}
		}
	}
	for _, object := range []scenario.Object{
		&v1.Pod{}, &v1.Node{}, &v1.PersistentVolume{}, &v1.PersistentVolumeClaim{},
		&storagev1.StorageClass{}, &storagev1.CSINode{}, &storagev1.CSIDriver{}, &storagev1.CSIStorageCapacity{}, &storagev1.VolumeAttachment{},
		&resourcev1.DeviceClass{}, &resourcev1.ResourceClaim{}, &resourcev1.ResourceClaimTemplate{}, &resourcev1.ResourceSlice{},
	} {
		walk(reflect.TypeOf(object))
	}
	return missing
}

// Modelled returns the fields that the rules follow, as in "PodSpec.Volumes".
func Modelled() (fields []string) {
	for name, class := range classes() {
		if class == modelled && name[0] != "gate" {
			fields = append(fields, name[0]+"."+name[1])
		}
	}
	return fields
}

// IsGate reports whether the list has a feature gate of this name.
func IsGate(name string) bool { return classes()[[2]string{"gate", name}] != "" }
