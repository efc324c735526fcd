package invariants_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/invariants"
)

// script writes a History as a scheduler might have made it. Objects go by their names,
// which must differ across kinds.
type script struct {
	history.History
	objects map[string]scenario.Object
	clock   time.Duration
}

func newScript() *script {
	return &script{objects: map[string]scenario.Object{}, History: history.History{
		Starts: []history.Moment{{}}, Stopped: true,
		Promises: history.Promises{
			SchedulerNames: []string{""}, Resources: true, Taints: true, Cordons: true, Ports: true, NodeAffinity: true, PodAffinity: true,
			TopologySpread: true, Volumes: true, Devices: true, Nominations: true, Preemption: true, Attempts: true, Modelled: []string{"Fit"},
		},
	}}
}

func (s *script) moment() history.Moment {
	s.clock += time.Millisecond
	return history.Moment{At: s.clock, Revision: len(s.Writes)}
}

func (s *script) write(by history.Actor, name string, next scenario.Object) {
	old := s.objects[name]
	subject := old
	if s.objects[name] = next; next != nil {
		next.SetResourceVersion(strconv.Itoa(len(s.Writes) + 1))
		subject = next
	}
	plural, _ := meta.UnsafeGuessKindToResource(scenario.Manifest{Object: subject}.Kind())
	s.Writes = append(s.Writes, history.Write{At: s.moment().At, By: by, Resource: plural.Resource, Old: old, New: next})
}

func (s *script) create(objects ...scenario.Object) {
	for _, object := range objects {
		object.SetUID(types.UID(strconv.Itoa(len(s.Writes))))
		s.write(history.ByStep, object.GetName(), object)
	}
}

func (s *script) remove(name string) { s.write(history.ByStep, name, nil) }

func (s *script) pod(name string) *v1.Pod { return s.objects[name].(*v1.Pod) }

func edited[T scenario.Object](s *script, name string, edit func(T)) T {
	next := s.objects[name].DeepCopyObject().(T)
	edit(next)
	return next
}

func change[T scenario.Object](s *script, name string, edit func(T)) {
	next := edited(s, name, edit)
	next.SetGeneration(next.GetGeneration() + 1)
	s.write(history.ByStep, name, next)
}

// call is a write by the scheduler.
func (s *script) call(verb, resource, name string, next scenario.Object) *history.Call {
	s.Calls = append(s.Calls, history.Call{Moment: s.moment(), Writes: 1, Verb: verb, Resource: resource, Namespace: "default", Name: name})
	s.write(history.ByScheduler, name, next)
	return &s.Calls[len(s.Calls)-1]
}

func (s *script) attempt(name string, attempt history.Attempt) {
	attempt.Pod, attempt.Start, attempt.End = s.pod(name), s.moment().At, s.moment().At
	s.Attempts = append(s.Attempts, attempt)
}

func (s *script) bind(name, node string) *history.Call {
	s.attempt(name, history.Attempt{Node: node})
	return s.call("create", "pods/binding", name, edited(s, name, func(pod *v1.Pod) { pod.Spec.NodeName, pod.Status.NominatedNodeName = node, "" }))
}

func (s *script) reject(name, plugin string, nodes ...string) {
	var attempt history.Attempt
	for _, node := range nodes {
		attempt.Rejections = append(attempt.Rejections, history.Rejection{Node: node, Plugin: plugin})
	}
	s.attempt(name, attempt)
}

func (s *script) preempt(name, node string, victims ...string) {
	s.attempt(name, history.Attempt{Nominated: node, Rejections: []history.Rejection{{Node: node, Plugin: "Fit"}}})
	for _, victim := range victims {
		s.call("delete", "pods", victim, nil)
	}
}

// state returns that of a scheduler which is right about everything.
func (s *script) state() *history.State {
	state := &history.State{}
	var pods []*v1.Pod
	for _, write := range s.Writes {
		if write.New == nil || s.objects[write.New.GetName()] != write.New {
			continue
		}
		switch object := write.New.(type) {
		case *v1.Node:
			state.Nodes = append(state.Nodes, history.CachedNode{Name: object.Name, Node: object})
		case *v1.Pod:
			pods = append(pods, object)
		}
	}
	for _, pod := range pods {
		if i := slices.IndexFunc(state.Nodes, func(n history.CachedNode) bool { return n.Name == pod.Spec.NodeName }); i >= 0 {
			state.Nodes[i].Pods = append(state.Nodes[i].Pods, history.CachedPod{Pod: pod})
		} else if pod.Spec.NodeName == "" {
			state.Queued = append(state.Queued, history.QueuedPod{Pod: pod, Place: history.Unschedulable, Plugins: []string{"Fit"}})
		}
		if node := pod.Status.NominatedNodeName; node != "" {
			state.Nominations = append(state.Nominations, history.Nomination{Pod: pod.UID, Node: node})
		}
	}
	return state
}

// settle returns the state, for a test to spoil.
func (s *script) settle() *history.State {
	s.Settles = append(s.Settles, history.Settle{Moment: s.moment(), Drained: true, State: s.state()})
	return s.Settles[len(s.Settles)-1].State
}

func (s *script) finalSettle() *history.State {
	state := s.settle()
	s.Settles[len(s.Settles)-1].Final = true
	return state
}

func (s *script) endRetry() *history.State {
	s.Retry = &history.Settle{Moment: s.moment(), Drained: true, State: s.state()}
	return s.Retry.State
}

func (s *script) judge(rule string) ([]invariants.Finding, invariants.Tally) {
	findings, tallies := invariants.Judge(&s.History, slices.DeleteFunc(invariants.All(), func(r invariants.Rule) bool { return r.Name != rule }))
	return findings, tallies[0]
}

// trial is one history, and the kind of finding that it must give. Without one, the rule
// must stay silent and still reach a verdict.
type trial struct {
	name  string
	kind  string
	write func(*script)
}

const undecided = "undecided"

func try(t *testing.T, rule string, trials []trial) {
	t.Helper()
	for _, trial := range trials {
		t.Run(trial.name, func(t *testing.T) {
			s := newScript()
			trial.write(s)
			findings, tally := s.judge(rule)
			var kinds []string
			for _, finding := range findings {
				kinds = append(kinds, strings.TrimPrefix(finding.Signature, rule+": "))
			}
			if tally.Undecided > 0 {
				kinds = append(kinds, undecided)
			}
			if got := strings.Join(kinds, " + "); got != trial.kind || tally == (invariants.Tally{}) {
				t.Errorf("got %q with verdicts %+v, want %q", got, tally, trial.kind)
			}
		})
	}
}

func node(name, cpu string, edits ...func(*v1.Node)) *v1.Node {
	n := &v1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"host": name}},
		Status:     v1.NodeStatus{Allocatable: v1.ResourceList{v1.ResourceCPU: resource.MustParse(cpu), v1.ResourcePods: resource.MustParse("10")}},
	}
	for _, edit := range edits {
		edit(n)
	}
	return n
}

func pod(name, cpu string, edits ...func(*v1.Pod)) *v1.Pod {
	p := &v1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "default", Labels: map[string]string{"app": "a"}},
		Spec:       v1.PodSpec{Containers: []v1.Container{{}}},
	}
	asks(cpu)(p)
	for _, edit := range edits {
		edit(p)
	}
	return p
}

func asks(cpu string) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.Containers[0].Resources.Requests = v1.ResourceList{v1.ResourceCPU: resource.MustParse(cpu)}
	}
}

func on(node string) func(*v1.Pod) { return func(p *v1.Pod) { p.Spec.NodeName = node } }
func nominated(node string) func(*v1.Pod) {
	return func(p *v1.Pod) { p.Status.NominatedNodeName = node }
}
func priority(n int32) func(*v1.Pod) { return func(p *v1.Pod) { p.Spec.Priority = &n } }
func app(name string) func(*v1.Pod) {
	return func(p *v1.Pod) { p.Labels = map[string]string{"app": name} }
}
func terminating(p *v1.Pod) { p.DeletionTimestamp = &metav1.Time{} }

func selecting(app string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}
}

func near(app string) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.Affinity = &v1.Affinity{PodAffinity: &v1.PodAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []v1.PodAffinityTerm{{TopologyKey: "host", LabelSelector: selecting(app)}},
		}}
	}
}

func awayFrom(app, key string) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.Affinity = &v1.Affinity{PodAntiAffinity: &v1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []v1.PodAffinityTerm{{TopologyKey: key, LabelSelector: selecting(app)}},
		}}
	}
}

func spreads(selector *metav1.LabelSelector) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.TopologySpreadConstraints = []v1.TopologySpreadConstraint{{TopologyKey: "host", MaxSkew: 1, WhenUnsatisfiable: v1.DoNotSchedule, LabelSelector: selector}}
	}
}

func tainted(n *v1.Node) { n.Spec.Taints = []v1.Taint{{Key: "t", Effect: v1.TaintEffectNoSchedule}} }

func zone(name string) func(*v1.Node) { return func(n *v1.Node) { n.Labels["zone"] = name } }
