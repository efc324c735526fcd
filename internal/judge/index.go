package judge

import (
	"cmp"
	"slices"
	"sort"
	"time"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// Life lists the versions of one object. Version i is current from revision
// Since[i] on. The first is nil, which stands for "absent".
type Life[T any] struct {
	Since    []int
	Versions []*T
}

func (l *Life[T]) Add(revision int, version *T) {
	if l.Since == nil {
		l.Since, l.Versions = append(make([]int, 0, 8), 0), append(make([]*T, 0, 8), nil)
	}
	l.Since, l.Versions = append(l.Since, revision), append(l.Versions, version)
}

// During returns the versions that were current at some revision of the range.
func (l *Life[T]) During(from, to int) []*T {
	if l == nil || l.Since == nil {
		return []*T{nil}
	}
	return l.Versions[sort.SearchInts(l.Since, from+1)-1 : sort.SearchInts(l.Since, to+1)]
}

func (l *Life[T]) At(revision int) *T { return l.During(revision, revision)[0] }

// PodLife is one pod, by UID. A finished pod is absent, as it is to a scheduler.
type PodLife struct {
	Life[v1.Pod]
	// First is its first version.
	First *v1.Pod
	// Predecessor and successor had its name before and after it.
	Predecessor, successor *PodLife
	// Bind is the scheduler's call that bound it, if any.
	Bind *history.Call
	// Attempts indexes History.Attempts.
	Attempts []int
	// Nodes lists where it was ever bound, assumed or nominated.
	Nodes []string
}

func (p *PodLife) String() string { return podName(p.First) }

func podName(pod *v1.Pod) string { return pod.Namespace + "/" + pod.Name }

// Index arranges a History for the rules. Its lists keep the order of creation,
// so that verdicts never depend on map order.
type Index struct {
	Pods      []*PodLife
	podsByUID map[types.UID]*PodLife
	// podsByNode holds each pod under each of its nodes.
	podsByNode map[string][]*PodLife
	// repellers holds the pods with required anti-affinity.
	repellers []*PodLife

	NodeNames   []string
	Nodes       map[string]*Life[v1.Node]
	namespaces  map[string]*Life[v1.Namespace]
	budgetNames []string
	budgets     map[string]*Life[policyv1.PodDisruptionBudget]

	// hasServices says that pods may be spread by default, and selectsNamespaces that a term reads their labels.
	hasServices, selectsNamespaces bool
	hasNativeGroups                bool

	claimObjects

	requests map[requestsKey]v1.ResourceList
	modelled map[requestsKey]bool
	holdings map[*v1.Pod]holding
}

func newIndex(h *history.History) *Index {
	x := &Index{
		podsByUID: map[types.UID]*PodLife{}, podsByNode: map[string][]*PodLife{},
		Nodes: map[string]*Life[v1.Node]{}, namespaces: map[string]*Life[v1.Namespace]{},
		budgets: map[string]*Life[policyv1.PodDisruptionBudget]{}, requests: map[requestsKey]v1.ResourceList{},
		modelled: map[requestsKey]bool{}, holdings: map[*v1.Pod]holding{},
	}
	byName := map[types.NamespacedName]*PodLife{}
	for i, write := range h.Writes {
		subject := cmp.Or(write.New, write.Old)
		switch object := subject.(type) {
		case *v1.Pod:
			x.addPod(i+1, object, write.New == nil, byName)
		case *v1.Node:
			x.NodeNames = AddVersion(x.Nodes, x.NodeNames, object.Name, i+1, write)
		case *v1.Namespace:
			AddVersion(x.namespaces, nil, object.Name, i+1, write)
		case *v1.Service:
			x.hasServices = true
		case *policyv1.PodDisruptionBudget:
			x.budgetNames = AddVersion(x.budgets, x.budgetNames, object.Namespace+"/"+object.Name, i+1, write)
		default:
			x.add(i+1, write)
		}
	}
	for i := range h.Calls {
		if call := &h.Calls[i]; call.Resource == "pods/binding" && call.Writes > 0 {
			x.podsByUID[h.Writes[call.Revision].New.GetUID()].Bind = call
		}
	}
	for i, attempt := range h.Attempts {
		if pod := x.podsByUID[attempt.Pod.UID]; pod != nil {
			pod.Attempts = append(pod.Attempts, i)
			x.place(pod, attempt.Node)
			x.place(pod, attempt.Nominated)
		}
	}
	return x
}

// AddVersion returns the names, with this one added if it is new.
func AddVersion[T any](lives map[string]*Life[T], names []string, name string, revision int, write history.Write) []string {
	if lives[name] == nil {
		lives[name], names = &Life[T]{}, append(names, name)
	}
	version, _ := any(write.New).(*T)
	lives[name].Add(revision, version)
	return names
}

func (x *Index) addPod(revision int, version *v1.Pod, removed bool, byName map[types.NamespacedName]*PodLife) {
	pod := x.podsByUID[version.UID]
	if pod == nil {
		name := types.NamespacedName{Namespace: version.Namespace, Name: version.Name}
		pod = &PodLife{First: version, Predecessor: byName[name]}
		if pod.Predecessor != nil {
			pod.Predecessor.successor = pod
		}
		x.Pods, x.podsByUID[version.UID], byName[name] = append(x.Pods, pod), pod, pod
		x.selectsNamespaces = x.selectsNamespaces || slices.ContainsFunc(slices.Concat(affinityOf(version), antiAffinityOf(version)), func(term v1.PodAffinityTerm) bool {
			return term.NamespaceSelector != nil
		})
		x.hasNativeGroups = x.hasNativeGroups || inNativeGroup(version)
		if len(antiAffinityOf(version)) > 0 {
			x.repellers = append(x.repellers, pod)
		}
	}
	x.place(pod, version.Spec.NodeName)
	x.place(pod, version.Status.NominatedNodeName)
	if removed || finished(version) {
		version = nil
	}
	pod.Add(revision, version)
}

func (x *Index) place(pod *PodLife, node string) {
	if node != "" && !slices.Contains(pod.Nodes, node) {
		pod.Nodes, x.podsByNode[node] = append(pod.Nodes, node), append(x.podsByNode[node], pod)
	}
}

// Present drops "absent" from a list of versions.
func Present[T any](versions []*T) []*T {
	if !slices.Contains(versions, nil) {
		return versions
	}
	return slices.DeleteFunc(slices.Clone(versions), func(version *T) bool { return version == nil })
}

func PriorityOf(pod *v1.Pod) int32 {
	if pod.Spec.Priority == nil {
		return 0
	}
	return *pod.Spec.Priority
}

// Waiting reports whether the scheduler under test has this pod to place.
func (c *Case) Waiting(pod *v1.Pod) bool {
	return pod != nil && pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && slices.Contains(c.Promises.SchedulerNames, pod.Spec.SchedulerName)
}

// Schedulable reports whether the pod is waiting, and no gate holds it back.
func (c *Case) Schedulable(pod *v1.Pod) bool {
	return c.Waiting(pod) && len(pod.Spec.SchedulingGates) == 0
}

func finished(pod *v1.Pod) bool {
	return pod.Status.Phase == v1.PodSucceeded || pod.Status.Phase == v1.PodFailed
}

// lastAttempt returns the pod's last attempt that had ended by a time, or nil.
func (c *Case) lastAttempt(pod *PodLife, by time.Duration) *history.Attempt {
	for _, i := range slices.Backward(pod.Attempts) {
		if c.Attempts[i].End <= by {
			return &c.Attempts[i]
		}
	}
	return nil
}

func Concerns(call history.Call, pod *PodLife) bool {
	return call.Name == pod.First.Name && call.Namespace == pod.First.Namespace
}
