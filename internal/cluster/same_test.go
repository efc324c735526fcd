package cluster

import (
	"reflect"
	"testing"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/randfill"

	"github.com/schedshake/schedshake/harness/scenario"
)

func TestUntouchedSeesEveryChange(t *testing.T) {
	for seed := range int64(4) {
		for _, original := range []scenario.Object{&v1.Pod{}, &v1.Node{}, &v1.ConfigMap{}, &resourcev1.ResourceSlice{}} {
			randfill.NewWithSeed(seed).NilChance(0.2*float64(seed)).NumElements(1, 2).Fill(original)
			copied, changes := clone(original), 0
			eachChange(reflect.ValueOf(copied).Elem(), "", func(path string) {
				if changes++; untouched(original, copied) {
					t.Errorf("seed %d: a change to %T%s passed", seed, original, path)
				}
			})
			if changes < 15 || !untouched(original, copied) {
				t.Errorf("seed %d: after %d changes were undone, the copy of %T does not pass", seed, changes, original)
			}
		}
	}
}

func TestUntouchedReadsUntypedObjects(t *testing.T) {
	original := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"list": []any{int64(1)}}}}
	copied := clone(original)
	before := untouched(original, copied)
	copied.Object["spec"].(map[string]any)["list"].([]any)[0] = int64(2)
	if after := untouched(original, copied); !before || after {
		t.Errorf("untouched is %t before a change and %t after it", before, after)
	}
}

// eachChange makes each small change to a value in turn, calls check, and undoes it.
func eachChange(value reflect.Value, path string, check func(path string)) {
	if !value.CanSet() {
		return
	}
	kind := value.Type()
	saved := reflect.New(kind).Elem()
	saved.Set(value)
	try := func(other reflect.Value) {
		value.Set(other.Convert(kind))
		check(path)
		value.Set(saved)
	}
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			eachChange(value.Field(i), path+"."+kind.Field(i).Name, check)
		}
	case reflect.Pointer:
		if value.IsNil() {
			try(reflect.New(kind.Elem()))
			return
		}
		try(reflect.Zero(kind))
		eachChange(value.Elem(), path, check)
	case reflect.Slice:
		try(reflect.Append(value, reflect.Zero(kind.Elem())))
		for i := range value.Len() {
			eachChange(value.Index(i), path+"[]", check)
		}
	case reflect.Map:
		try(reflect.ValueOf(mapWithOneMoreKey(value)))
	case reflect.String:
		try(reflect.ValueOf(value.String() + "x"))
	case reflect.Bool:
		try(reflect.ValueOf(!value.Bool()))
	case reflect.Int32, reflect.Int64:
		try(reflect.ValueOf(value.Int() ^ 1))
	case reflect.Uint8:
		try(reflect.ValueOf(value.Uint() ^ 1))
	}
}

func mapWithOneMoreKey(old reflect.Value) any {
	grown := reflect.MakeMap(old.Type())
	for entry := old.MapRange(); entry.Next(); {
		grown.SetMapIndex(entry.Key(), entry.Value())
	}
	grown.SetMapIndex(reflect.ValueOf("one more").Convert(old.Type().Key()), reflect.Zero(old.Type().Elem()))
	return grown.Interface()
}
