// Package judgetest writes histories for the tests of rules.
package judgetest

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
	"github.com/schedshake/schedshake/internal/judge"
)

// Script writes a History as a scheduler might have made it. Objects go by their names,
// which must differ across kinds.
type Script struct {
	history.History
	Objects map[string]scenario.Object
	Clock   time.Duration
}

func NewScript() *Script {
	return &Script{Objects: map[string]scenario.Object{}, History: history.History{
		Starts: []history.Moment{{}}, Stopped: true,
		Promises: history.Promises{
			SchedulerNames: []string{""}, Resources: true, Taints: true, Cordons: true, Ports: true, NodeAffinity: true, PodAffinity: true,
			TopologySpread: true, Volumes: true, Devices: true, Nominations: true, Preemption: true, Attempts: true, Modelled: []string{"Fit"},
		},
	}}
}

func (s *Script) Moment() history.Moment {
	s.Clock += time.Millisecond
	return history.Moment{At: s.Clock, Revision: len(s.Writes)}
}

func (s *Script) Write(by history.Actor, name string, next scenario.Object) {
	old := s.Objects[name]
	subject := old
	if s.Objects[name] = next; next != nil {
		next.SetResourceVersion(strconv.Itoa(len(s.Writes) + 1))
		subject = next
	}
	plural, _ := meta.UnsafeGuessKindToResource(scenario.Manifest{Object: subject}.Kind())
	s.Writes = append(s.Writes, history.Write{At: s.Moment().At, By: by, Resource: plural.Resource, Old: old, New: next})
}

func (s *Script) Create(objects ...scenario.Object) {
	for _, object := range objects {
		object.SetUID(types.UID(strconv.Itoa(len(s.Writes))))
		s.Write(history.ByStep, object.GetName(), object)
	}
}

func (s *Script) Remove(name string) { s.Write(history.ByStep, name, nil) }

func (s *Script) Pod(name string) *v1.Pod { return s.Objects[name].(*v1.Pod) }

func Edited[T scenario.Object](s *Script, name string, edit func(T)) T {
	next := s.Objects[name].DeepCopyObject().(T)
	edit(next)
	return next
}

func Change[T scenario.Object](s *Script, name string, edit func(T)) {
	next := Edited(s, name, edit)
	next.SetGeneration(next.GetGeneration() + 1)
	s.Write(history.ByStep, name, next)
}

// Call is a write by the scheduler.
func (s *Script) Call(verb, resource, name string, next scenario.Object) *history.Call {
	s.Calls = append(s.Calls, history.Call{Moment: s.Moment(), Writes: 1, Verb: verb, Resource: resource, Namespace: "default", Name: name})
	s.Write(history.ByScheduler, name, next)
	return &s.Calls[len(s.Calls)-1]
}

func (s *Script) Attempt(name string, attempt history.Attempt) {
	attempt.Pod, attempt.Start, attempt.End = s.Pod(name), s.Moment().At, s.Moment().At
	s.Attempts = append(s.Attempts, attempt)
}

func (s *Script) Bind(name, node string) *history.Call {
	s.Attempt(name, history.Attempt{Node: node})
	return s.Call("create", "pods/binding", name, Edited(s, name, func(pod *v1.Pod) { pod.Spec.NodeName, pod.Status.NominatedNodeName = node, "" }))
}

func (s *Script) Reject(name, plugin string, nodes ...string) {
	var attempt history.Attempt
	for _, node := range nodes {
		attempt.Rejections = append(attempt.Rejections, history.Rejection{Node: node, Plugin: plugin})
	}
	s.Attempt(name, attempt)
}

func (s *Script) Preempt(name, node string, victims ...string) {
	s.Attempt(name, history.Attempt{Nominated: node, Rejections: []history.Rejection{{Node: node, Plugin: "Fit"}}})
	for _, victim := range victims {
		s.Call("delete", "pods", victim, nil)
	}
}

// state returns that of a scheduler which is right about everything.
func (s *Script) state() *history.State {
	state := &history.State{}
	var pods []*v1.Pod
	for _, write := range s.Writes {
		if write.New == nil || s.Objects[write.New.GetName()] != write.New {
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

// Settle returns the state, for a test to spoil.
func (s *Script) Settle() *history.State {
	s.Settles = append(s.Settles, history.Settle{Moment: s.Moment(), Drained: true, State: s.state()})
	return s.Settles[len(s.Settles)-1].State
}

func (s *Script) FinalSettle() *history.State {
	state := s.Settle()
	s.Settles[len(s.Settles)-1].Final = true
	return state
}

func (s *Script) EndRetry() *history.State {
	s.Retry = &history.Settle{Moment: s.Moment(), Drained: true, State: s.state()}
	return s.Retry.State
}

func (s *Script) Judge(rule string) ([]judge.Finding, judge.Tally) {
	findings, tallies := judge.Judge(&s.History, slices.DeleteFunc(judge.All(), func(r judge.Rule) bool { return r.Name != rule }))
	return findings, tallies[0]
}

// Trial is one history, and the kind of finding that it must give. Without one, the rule
// must stay silent and still reach a verdict.
type Trial = struct {
	Name  string
	Kind  string
	Write func(*Script)
}

const Undecided = "undecided"

func Try(t *testing.T, rule string, trials []Trial) {
	t.Helper()
	for _, trial := range trials {
		t.Run(trial.Name, func(t *testing.T) {
			s := NewScript()
			trial.Write(s)
			findings, tally := s.Judge(rule)
			var kinds []string
			for _, finding := range findings {
				kinds = append(kinds, strings.TrimPrefix(finding.Signature, rule+": "))
			}
			if tally.Undecided > 0 {
				kinds = append(kinds, Undecided)
			}
			if got := strings.Join(kinds, " + "); got != trial.Kind || tally == (judge.Tally{}) {
				t.Errorf("got %q with verdicts %+v, want %q", got, tally, trial.Kind)
			}
		})
	}
}

func Node(name, cpu string, edits ...func(*v1.Node)) *v1.Node {
	n := &v1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"host": name}},
		Status:     v1.NodeStatus{Allocatable: v1.ResourceList{v1.ResourceCPU: resource.MustParse(cpu), v1.ResourcePods: resource.MustParse("10")}},
	}
	for _, edit := range edits {
		edit(n)
	}
	return n
}

func Pod(name, cpu string, edits ...func(*v1.Pod)) *v1.Pod {
	p := &v1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "default", Labels: map[string]string{"app": "a"}},
		Spec:       v1.PodSpec{Containers: []v1.Container{{}}},
	}
	Asks(cpu)(p)
	for _, edit := range edits {
		edit(p)
	}
	return p
}

func Asks(cpu string) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.Containers[0].Resources.Requests = v1.ResourceList{v1.ResourceCPU: resource.MustParse(cpu)}
	}
}

func On(node string) func(*v1.Pod) { return func(p *v1.Pod) { p.Spec.NodeName = node } }
func Nominated(node string) func(*v1.Pod) {
	return func(p *v1.Pod) { p.Status.NominatedNodeName = node }
}
func Priority(n int32) func(*v1.Pod) { return func(p *v1.Pod) { p.Spec.Priority = &n } }
func App(name string) func(*v1.Pod) {
	return func(p *v1.Pod) { p.Labels = map[string]string{"app": name} }
}
func Terminating(p *v1.Pod) { p.DeletionTimestamp = &metav1.Time{} }

func Selecting(app string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}
}

func Near(app string) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.Affinity = &v1.Affinity{PodAffinity: &v1.PodAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []v1.PodAffinityTerm{{TopologyKey: "host", LabelSelector: Selecting(app)}},
		}}
	}
}

func AwayFrom(app, key string) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.Affinity = &v1.Affinity{PodAntiAffinity: &v1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []v1.PodAffinityTerm{{TopologyKey: key, LabelSelector: Selecting(app)}},
		}}
	}
}

func Spreads(selector *metav1.LabelSelector) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.TopologySpreadConstraints = []v1.TopologySpreadConstraint{{TopologyKey: "host", MaxSkew: 1, WhenUnsatisfiable: v1.DoNotSchedule, LabelSelector: selector}}
	}
}

func Tainted(n *v1.Node) { n.Spec.Taints = []v1.Taint{{Key: "t", Effect: v1.TaintEffectNoSchedule}} }

func Zone(name string) func(*v1.Node) { return func(n *v1.Node) { n.Labels["zone"] = name } }
