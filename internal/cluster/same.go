package cluster

import (
	"bytes"
	"maps"
	"reflect"
	"sync"
	"unsafe"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/schedshake/schedshake/harness/scenario"
)

type protobuf interface{ Marshal() ([]byte, error) }

// same reports whether the API would store the same for both values. It runs for every
// write and every delivery, so it tries the cheaper ways first: each is about ten times as
// fast as the next.
func same(a, b any) bool {
	messageA, okA := a.(protobuf)
	messageB, okB := b.(protobuf)
	if okA && okB {
		if untouched(messageA, messageB) {
			return true
		}
		bytesA, errA := messageA.Marshal()
		bytesB, errB := messageB.Marshal()
		if errA == nil && errB == nil {
			return bytes.Equal(bytesA, bytesB)
		}
	}
	return equality.Semantic.DeepEqual(a, b)
}

// sameObject looks at the status first, which most writes change.
func sameObject(old, next scenario.Object) bool {
	return same(partAddress(old, "Status"), partAddress(next, "Status")) && same(old, next)
}

// untouched reports whether two pointers plainly lead to an original and its deep copy.
// False proves nothing: strings count as equal only if they share their bytes, as a copy's do.
func untouched(original, copied any) bool {
	a, b := reflect.ValueOf(original), reflect.ValueOf(copied)
	return a.Kind() == reflect.Pointer && a.Type() == b.Type() && !a.IsNil() && !b.IsNil() &&
		layoutOf(a.Type().Elem()).equal(a.UnsafePointer(), b.UnsafePointer())
}

// A layout says where a type refers to memory that a deep copy duplicates. All that lies
// between those references is compared byte by byte.
type layout struct {
	size       uintptr
	references []reference
}

type reference struct {
	offset uintptr
	of     reflect.Type
	kind   reflect.Kind
	size   uintptr
	// element is for a pointer or a slice. It is made on first use, since types may be recursive.
	element func() *layout
}

var layouts sync.Map

func layoutOf(t reflect.Type) *layout {
	known, ok := layouts.Load(t)
	if !ok {
		known, _ = layouts.LoadOrStore(t, &layout{t.Size(), referencesOf(t, 0)})
	}
	return known.(*layout)
}

func referencesOf(t reflect.Type, offset uintptr) (found []reference) {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			found = append(found, referencesOf(t.Field(i).Type, offset+t.Field(i).Offset)...)
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			found = append(found, referencesOf(t.Elem(), offset+i*t.Elem().Size())...)
		}
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		found = []reference{{offset, t, t.Kind(), t.Size(), sync.OnceValue(func() *layout { return layoutOf(t.Elem()) })}}
	}
	return found
}

func (l *layout) equal(a, b unsafe.Pointer) bool {
	bytesA, bytesB := unsafe.String((*byte)(a), l.size), unsafe.String((*byte)(b), l.size)
	if bytesA == bytesB {
		return true
	}
	var from uintptr
	for i := range l.references {
		r := &l.references[i]
		// Most references are nil in both, and go with the bytes around them.
		if *(*unsafe.Pointer)(unsafe.Add(a, r.offset)) == nil {
			continue
		}
		if bytesA[from:r.offset] != bytesB[from:r.offset] || !r.equal(unsafe.Add(a, r.offset), unsafe.Add(b, r.offset)) {
			return false
		}
		from = r.offset + r.size
	}
	return bytesA[from:] == bytesB[from:]
}

func (r *reference) equal(a, b unsafe.Pointer) bool {
	switch {
	case r.kind == reflect.Pointer:
		a, b = *(*unsafe.Pointer)(a), *(*unsafe.Pointer)(b)
		return b != nil && r.element().equal(a, b)
	case r.kind == reflect.Slice:
		// Every slice begins like this one: where its elements start, and how many there are.
		sliceA, sliceB, element := *(*[]struct{})(a), *(*[]struct{})(b), r.element()
		a, b = unsafe.Pointer(unsafe.SliceData(sliceA)), unsafe.Pointer(unsafe.SliceData(sliceB))
		equal := len(sliceA) == len(sliceB)
		for i := uintptr(0); equal && i < uintptr(len(sliceA)); i++ {
			equal = element.equal(unsafe.Add(a, i*element.size), unsafe.Add(b, i*element.size))
		}
		return equal
	case r.of == reflect.TypeFor[map[string]string]():
		return maps.Equal(*(*map[string]string)(a), *(*map[string]string)(b))
	case r.of == reflect.TypeFor[v1.ResourceList]():
		return maps.Equal(*(*v1.ResourceList)(a), *(*v1.ResourceList)(b))
	}
	return reflect.DeepEqual(reflect.NewAt(r.of, a).Interface(), reflect.NewAt(r.of, b).Interface())
}
