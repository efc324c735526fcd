package invariants

import (
	"cmp"
	"slices"
	"sort"
	"time"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

// life lists the versions of one object. Version i is current from revision
// since[i] on. The first is nil, which stands for "absent".
type life[T any] struct {
	since    []int
	versions []*T
}

func (l *life[T]) add(revision int, version *T) {
	if l.since == nil {
		l.since, l.versions = append(make([]int, 0, 8), 0), append(make([]*T, 0, 8), nil)
	}
	l.since, l.versions = append(l.since, revision), append(l.versions, version)
}

// during returns the versions that were current at some revision of the range.
func (l *life[T]) during(from, to int) []*T {
	if l == nil || l.since == nil {
		return []*T{nil}
	}
	return l.versions[sort.SearchInts(l.since, from+1)-1 : sort.SearchInts(l.since, to+1)]
}

func (l *life[T]) at(revision int) *T { return l.during(revision, revision)[0] }

// podLife is one pod, by UID. A finished pod is absent, as it is to a scheduler.
type podLife struct {
	life[v1.Pod]
	// first is its first version.
	first *v1.Pod
	// predecessor and successor had its name before and after it.
	predecessor, successor *podLife
	// bind is the scheduler's call that bound it, if any.
	bind *history.Call
	// attempts indexes History.Attempts.
	attempts []int
	// nodes lists where it was ever bound, assumed or nominated.
	nodes []string
}

func (p *podLife) String() string { return podName(p.first) }

func podName(pod *v1.Pod) string { return pod.Namespace + "/" + pod.Name }

// index arranges a History for the rules. Its lists keep the order of creation,
// so that verdicts never depend on map order.
type index struct {
	pods      []*podLife
	podsByUID map[types.UID]*podLife
	// podsByNode holds each pod under each of its nodes.
	podsByNode map[string][]*podLife
	// repellers holds the pods with required anti-affinity.
	repellers []*podLife

	nodeNames   []string
	nodes       map[string]*life[v1.Node]
	namespaces  map[string]*life[v1.Namespace]
	budgetNames []string
	budgets     map[string]*life[policyv1.PodDisruptionBudget]

	volumes          map[string]*life[v1.PersistentVolume]
	volumeClaims     map[string]*life[v1.PersistentVolumeClaim]
	deviceClaimNames []string
	deviceClaims     map[string]*life[resourcev1.ResourceClaim]

	// deviceResources lists the extended resources that some DeviceClass has stood for.
	deviceResources []v1.ResourceName

	requests map[requestsKey]v1.ResourceList
	modelled map[requestsKey]bool
	holdings map[*v1.Pod]holding
	// volcano is nil for any other scheduler.
	volcano *volcanoIndex
}

func newIndex(h *history.History) *index {
	x := &index{
		podsByUID: map[types.UID]*podLife{}, podsByNode: map[string][]*podLife{},
		nodes: map[string]*life[v1.Node]{}, namespaces: map[string]*life[v1.Namespace]{},
		budgets: map[string]*life[policyv1.PodDisruptionBudget]{}, requests: map[requestsKey]v1.ResourceList{},
		volumes: map[string]*life[v1.PersistentVolume]{}, volumeClaims: map[string]*life[v1.PersistentVolumeClaim]{},
		deviceClaims: map[string]*life[resourcev1.ResourceClaim]{}, modelled: map[requestsKey]bool{}, holdings: map[*v1.Pod]holding{},
	}
	byName := map[types.NamespacedName]*podLife{}
	for i, write := range h.Writes {
		subject := cmp.Or(write.New, write.Old)
		switch object := subject.(type) {
		case *v1.Pod:
			x.addPod(i+1, object, write.New == nil, byName)
		case *v1.Node:
			x.nodeNames = addVersion(x.nodes, x.nodeNames, object.Name, i+1, write)
		case *v1.Namespace:
			addVersion(x.namespaces, nil, object.Name, i+1, write)
		case *v1.PersistentVolume:
			addVersion(x.volumes, nil, object.Name, i+1, write)
		case *v1.PersistentVolumeClaim:
			addVersion(x.volumeClaims, nil, object.Namespace+"/"+object.Name, i+1, write)
		case *resourcev1.ResourceClaim:
			x.deviceClaimNames = addVersion(x.deviceClaims, x.deviceClaimNames, object.Namespace+"/"+object.Name, i+1, write)
		case *resourcev1.DeviceClass:
			x.deviceResources = append(x.deviceResources, v1.ResourceName(resourcev1.ResourceDeviceClassPrefix+object.Name), v1.ResourceName(ptr.Deref(object.Spec.ExtendedResourceName, "")))
		case *policyv1.PodDisruptionBudget:
			x.budgetNames = addVersion(x.budgets, x.budgetNames, object.Namespace+"/"+object.Name, i+1, write)
		}
	}
	if h.Promises.Volcano.On {
		x.volcano = newVolcanoIndex(h)
	}
	for i := range h.Calls {
		if call := &h.Calls[i]; call.Resource == "pods/binding" && call.Writes > 0 {
			x.podsByUID[h.Writes[call.Revision].New.GetUID()].bind = call
		}
	}
	for i, attempt := range h.Attempts {
		if pod := x.podsByUID[attempt.Pod.UID]; pod != nil {
			pod.attempts = append(pod.attempts, i)
			x.place(pod, attempt.Node)
			x.place(pod, attempt.Nominated)
		}
	}
	return x
}

// addVersion returns the names, with this one added if it is new.
func addVersion[T any](lives map[string]*life[T], names []string, name string, revision int, write history.Write) []string {
	if lives[name] == nil {
		lives[name], names = &life[T]{}, append(names, name)
	}
	version, _ := any(write.New).(*T)
	lives[name].add(revision, version)
	return names
}

func (x *index) addPod(revision int, version *v1.Pod, removed bool, byName map[types.NamespacedName]*podLife) {
	pod := x.podsByUID[version.UID]
	if pod == nil {
		name := types.NamespacedName{Namespace: version.Namespace, Name: version.Name}
		pod = &podLife{first: version, predecessor: byName[name]}
		if pod.predecessor != nil {
			pod.predecessor.successor = pod
		}
		x.pods, x.podsByUID[version.UID], byName[name] = append(x.pods, pod), pod, pod
		if len(antiAffinityOf(version)) > 0 {
			x.repellers = append(x.repellers, pod)
		}
	}
	x.place(pod, version.Spec.NodeName)
	x.place(pod, version.Status.NominatedNodeName)
	if removed || finished(version) {
		version = nil
	}
	pod.add(revision, version)
}

func (x *index) place(pod *podLife, node string) {
	if node != "" && !slices.Contains(pod.nodes, node) {
		pod.nodes, x.podsByNode[node] = append(pod.nodes, node), append(x.podsByNode[node], pod)
	}
}

// present drops "absent" from a list of versions.
func present[T any](versions []*T) []*T {
	if !slices.Contains(versions, nil) {
		return versions
	}
	return slices.DeleteFunc(slices.Clone(versions), func(version *T) bool { return version == nil })
}

func priorityOf(pod *v1.Pod) int32 {
	if pod.Spec.Priority == nil {
		return 0
	}
	return *pod.Spec.Priority
}

// waiting reports whether the scheduler under test has this pod to place.
func (c *Case) waiting(pod *v1.Pod) bool {
	return pod != nil && pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && slices.Contains(c.Promises.SchedulerNames, pod.Spec.SchedulerName)
}

// schedulable reports whether the pod is waiting, and no gate holds it back.
func (c *Case) schedulable(pod *v1.Pod) bool {
	return c.waiting(pod) && len(pod.Spec.SchedulingGates) == 0
}

func finished(pod *v1.Pod) bool {
	return pod.Status.Phase == v1.PodSucceeded || pod.Status.Phase == v1.PodFailed
}

// revisionAt returns the last revision at or before a time.
func (c *Case) revisionAt(at time.Duration) int {
	return sort.Search(len(c.Writes), func(i int) bool { return c.Writes[i].At > at })
}

// lastAttempt returns the pod's last attempt that had ended by a time, or nil.
func (c *Case) lastAttempt(pod *podLife, by time.Duration) *history.Attempt {
	for _, i := range slices.Backward(pod.attempts) {
		if c.Attempts[i].End <= by {
			return &c.Attempts[i]
		}
	}
	return nil
}

func concerns(call history.Call, pod *podLife) bool {
	return call.Name == pod.first.Name && call.Namespace == pod.first.Namespace
}

func (c *Case) pausedBetween(from, to time.Duration) bool {
	return slices.ContainsFunc(c.Pauses, func(pause history.Pause) bool { return pause.At <= to && pause.At+pause.For >= from })
}
