package kube

import (
	"context"
	"reflect"
	"testing"

	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/backend/queue"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/target"
)

func TestWhatALaterReleaseHidesIsLeftUnchecked(t *testing.T) {
	type withContext interface {
		loggingNominator
		GetPod(ctx context.Context, name, namespace string) (*framework.QueuedPodInfo, bool)
	}
	type byNumber interface {
		plainNominator
		GetPod(int) (*framework.QueuedPodInfo, bool)
	}
	type renamed struct{ Next func() error }
	today, todaysQueue := reflect.TypeFor[scheduler.Scheduler](), reflect.TypeFor[queue.SchedulingQueue]()
	for name, c := range map[string]struct {
		scheduler, queue   reflect.Type
		warnings           int
		inspects, examines bool
	}{
		"this release":           {today, todaysQueue, 0, true, true},
		"a context comes first":  {today, reflect.TypeFor[withContext](), 0, true, true},
		"a key that is unknown":  {today, reflect.TypeFor[byNumber](), 1, false, false},
		"the method has gone":    {today, reflect.TypeFor[error](), 1, false, false},
		"the fields have others": {reflect.TypeFor[renamed](), todaysQueue, 2, true, false},
	} {
		found := insidesOf(c.scheduler, c.queue)
		limited := found.limit(&instance{})
		_, inspects := limited.(target.Inspector)
		_, examines := limited.(target.Examiner)
		if len(found.warnings()) != c.warnings || inspects != c.inspects || examines != c.examines {
			t.Errorf("%s: it inspects: %v, it examines: %v, and it warns %q", name, inspects, examines, found.warnings())
		}
	}
}
