package run_test

import (
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/run"
)

func TestAPanicOfOursIsNoFinding(t *testing.T) {
	const ours, theirs = "github.com/schedshake/schedshake/", "k8s.io/kubernetes/pkg/scheduler.(*Scheduler).ScheduleOne"
	for name, c := range map[string]struct {
		stack []string
		want  string
	}{
		"an adapter reads the wrong shape":  {[]string{"reflect.Value.Call", ours + "targets/kube.queuedInfo", ours + "internal/run.(*Session).inspect"}, "kube.queuedInfo"},
		"an adapter fails within a cycle":   {[]string{ours + "targets/kube.(*observed).newChoice", theirs}, "kube.(*observed).newChoice"},
		"a controller of ours fails":        {[]string{ours + "internal/cluster.(*controllers).actuate"}, "cluster.(*controllers).actuate"},
		"the scheduler fails under a guard": {[]string{ours + "internal/run/crashes.Guard", "panic", theirs, ours + "targets/kube.(*observed).RunBindPlugins"}, ""},
		"the scheduler hands the API a nil": {[]string{ours + "internal/cluster.(*Client).create", theirs}, ""},
	} {
		crash := "panic: no\n\ngoroutine 7 [running]:\n" + strings.Join(c.stack, "()\n\tfile.go:1\n") + "()\n\tfile.go:1\n"
		if err := run.Unfit(crash); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), "schedshake itself has failed, in "+c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
