package judge_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

// clears evicts q to make room on n0 for each of the pods.
func clears(s *Script, pods ...string) {
	for _, name := range pods {
		s.Clearings = append(s.Clearings, history.Clearing{At: s.Moment().At, Pod: s.Pod(name), Node: "n0"})
	}
	s.Call("delete", "pods", "q", nil)
}

func TestEvictionsForAResize(t *testing.T) {
	resizes := func(cpu string, victim *v1.Pod, edits ...func(*v1.Pod)) func(*Script) {
		return func(s *Script) {
			s.Create(Node("n0", "3"), Node("n1", "9"), victim, Pod("p", "1", append(edits, On("n0"), Priority(5))...))
			s.Settle()
			Change(s, "p", Asks(cpu))
			clears(s, "p")
		}
	}
	never := func(p *v1.Pod) { p.Spec.PreemptionPolicy = ptr.To(v1.PreemptNever) }
	Try(t, "justified-eviction", []Trial{
		{"needed, though another node has room", "", resizes("3", Pod("q", "1", On("n0")))},
		{"it fits beside the victim", "not needed by a resize", resizes("2", Pod("q", "1", On("n0")))},
		{"an equal", "priority", resizes("3", Pod("q", "1", On("n0"), Priority(5)))},
		{"it may not preempt", "preemption policy", resizes("3", Pod("q", "1", On("n0")), never)},
		{"on another node", "no preemptor", resizes("3", Pod("q", "1", On("n1")))},
	})
}

func TestEvictionsWithGroups(t *testing.T) {
	given := func(priority int64, then func(*Script), pods ...scenario.Object) func(*Script) {
		return func(s *Script) {
			s.Create(Node("n0", "2"), Node("n1", "1"), &unstructured.Unstructured{Object: map[string]any{
				"apiVersion": "scheduling.k8s.io/v1alpha1", "kind": "Workload", "metadata": map[string]any{"namespace": "default", "name": "w"},
				"spec": map[string]any{"priority": priority},
			}})
			s.Create(pods...)
			s.Settle()
			then(s)
		}
	}
	group := func(cpu string, names ...string) func(*Script) {
		return func(s *Script) {
			for _, name := range names {
				s.Create(Pod(name, cpu, member))
			}
			clears(s, names...)
		}
	}
	pod := func(victims ...string) func(*Script) {
		return func(s *Script) {
			s.Create(Pod("p", "2", Priority(5)))
			s.Preempt("p", "n0", victims...)
		}
	}
	small := Pod("q", "1", On("n0"), Priority(1))
	Try(t, "justified-eviction", []Trial{
		{"a group goes by its own priority", "", given(5, group("2", "p"), small)},
		{"which is too low", "priority", given(1, group("2", "p"), small)},
		{"its one member fits beside the victim", "not needed by a group", given(5, group("1", "p"), small)},
		{"two members may not", Undecided, given(5, group("1", "p", "r"), small)},
		{"a group is evicted as a whole", "", given(0, pod("q", "r"), Pod("q", "1", On("n0"), member), Pod("r", "1", On("n1"), member))},
		{"a stranger on another node is not", "no preemptor", given(0, pod("q", "r"), Pod("q", "1", On("n0"), member), Pod("r", "1", On("n1")))},
	})
}
