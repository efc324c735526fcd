package kube

import (
	"reflect"
	"time"
	"unsafe"

	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/metrics"
)

// private returns the address of an unexported field, or nil if this release has no
// field of that name and type.
func private[T any](owner any, name string) *T {
	value := reflect.ValueOf(owner)
	if value.Kind() != reflect.Pointer || value.IsNil() || value.Elem().Kind() != reflect.Struct {
		return nil
	}
	field := value.Elem().FieldByName(name)
	if !field.IsValid() || field.Type() != reflect.TypeFor[T]() {
		return nil
	}
	return (*T)(unsafe.Pointer(field.UnsafeAddr()))
}

// quietMetrics idles the recorder of latency histograms. It polls its buffers a thousand
// times each virtual second, which would be over a third of all our work. Its goroutine
// is running already, and either value is fine for it to read.
//
//go:norace
func quietMetrics(f framework.Framework) {
	recorder := private[*metrics.MetricAsyncRecorder](f, "metricsRecorder")
	if recorder == nil {
		return
	}
	if size, interval := private[int](*recorder, "bufferSize"), private[time.Duration](*recorder, "interval"); size != nil && interval != nil {
		*size, *interval = 0, 30*time.Second
	}
}
