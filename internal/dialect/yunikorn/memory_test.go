package yunikorn

import (
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/generate"
)

func TestWhatYuniKornMayRemember(t *testing.T) {
	tree := state{queues: []queue{{path: "root.a", max: "vcore: 1"}}}.String()
	config := func(old, replacement string) history.Write {
		return history.Write{Resource: "configmaps", New: generate.ConfigMap(configRef, map[string]string{queuesKey: strings.Replace(tree, old, replacement, 1)})}
	}
	pod := func(app, queue, groups string) history.Write {
		return history.Write{Resource: "pods", New: &v1.Pod{ObjectMeta: metav1.ObjectMeta{
			Labels: map[string]string{appLabel: app, queueLabel: queue}, Annotations: map[string]string{prefix + "task-groups": groups},
		}}}
	}
	for _, test := range []struct {
		name string
		last history.Write
		want bool
	}{
		{"a new limit", config("vcore: 1", "vcore: 2"), false},
		{"a renamed queue", config("name: a", "name: b"), true},
		{"another application in another queue", pod("y", "root.b", ""), false},
		{"the same application in another queue", pod("x", "root.b", ""), true},
		{"a gang", pod("y", "root.a", "[]"), true},
	} {
		h := &history.History{Writes: []history.Write{config("name: a", "name: old"), config("", ""), pod("x", "root.a", ""), test.last}}
		if got := remembers(h); got != test.want {
			t.Errorf("%s: got %t", test.name, got)
		}
	}
}
