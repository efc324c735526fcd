package judge

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge/apifields"
)

// Objection is a reason why a pod may not go on a node.
type Objection struct {
	// Kind goes into signatures.
	Kind string
	// Text names the objects.
	Text string
}

// Filter is one reason to refuse a node.
type Filter struct {
	// plugins has the names that kube-scheduler gives it.
	plugins  []string
	promised func(*history.Promises) bool
	check    func(*View, Site) *Objection
}

// Filters is in the order in which schedulers usually apply them.
var Filters = []Filter{
	{[]string{"NodeUnschedulable"}, func(p *history.Promises) bool { return p.Cordons }, (*View).cordon},
	{[]string{"TaintToleration"}, func(p *history.Promises) bool { return p.Taints }, (*View).taint},
	{[]string{"NodeAffinity"}, func(p *history.Promises) bool { return p.NodeAffinity }, (*View).wrongNode},
	{[]string{"NodePorts"}, func(p *history.Promises) bool { return p.Ports }, (*View).portClash},
	{[]string{"NodeResourcesFit"}, func(p *history.Promises) bool { return p.Resources }, (*View).LackOfRoom},
	{[]string{"PodTopologySpread"}, func(p *history.Promises) bool { return p.TopologySpread }, (*View).tooSkewed},
	{[]string{"InterPodAffinity"}, func(p *history.Promises) bool { return p.PodAffinity }, (*View).lackOfPeers},
	{[]string{"InterPodAffinity"}, func(p *history.Promises) bool { return p.PodAffinity }, (*View).repulsion},
	{storagePlugins, modelsStorage, (*View).mayLackStorage},
	{[]string{devicePlugin}, modelsDevices, (*View).mayLackDevices},
}

// NodeFilters is how many of them, from the first, look at one node alone, and fixedFilters how many
// look at no other pod.
const NodeFilters, fixedFilters = 5, 3

// Objection returns why the subject may not go on the node, or nil.
func (v *View) Objection(name string) *Objection {
	found, _ := v.FirstObjection(name, Filters)
	return found
}

// FirstObjection also returns the filter that objects. Each is judged across all versions
// on its own: two pods that bind in one window may have been checked against different
// versions of the node.
func (v *View) FirstObjection(name string, among []Filter) (*Objection, []Filter) {
	all := v.NodeVersions(name)
	nodes := Present(all)
	if len(nodes) == 0 || v.Strict && len(nodes) < len(all) {
		return &Objection{"no such node", "the node does not exist"}, nil
	}
	here := Site{name, nodes, v.Occupants(name)}
	for i, filter := range among {
		if filter.promised(&v.Promises) {
			if found := filter.check(v, here); found != nil {
				return found, among[i : i+1]
			}
		}
	}
	return nil, nil
}

func (v *View) refusal(s Site, found *Objection, fault func(*v1.Pod, *v1.Node) bool) *Objection {
	if Against(v, v.Versions, func(pod *v1.Pod) bool {
		return Against(v, s.Versions, func(node *v1.Node) bool { return fault(pod, node) })
	}) {
		return found
	}
	return nil
}

func (v *View) cordon(s Site) *Objection {
	return v.refusal(s, &Objection{"cordon", "the node is cordoned"}, func(pod *v1.Pod, node *v1.Node) bool {
		return node.Spec.Unschedulable && !v.tolerates(pod, v1.Taint{Key: v1.TaintNodeUnschedulable, Effect: v1.TaintEffectNoSchedule})
	})
}

func (v *View) taint(s Site) *Objection {
	return v.refusal(s, &Objection{"taint", "the pod does not tolerate the node's taints"}, func(pod *v1.Pod, node *v1.Node) bool { return !v.toleratesNode(pod, node) })
}

func (v *View) wrongNode(s Site) *Objection {
	return v.refusal(s, &Objection{"node affinity", "the node does not match the pod's selector or affinity"}, func(pod *v1.Pod, node *v1.Node) bool { return !wantsNode(pod, node) })
}

// Site is the node under consideration.
type Site struct {
	Name      string
	Versions  []*v1.Node
	Occupants []Occupant
}

// surveys holds what the filters learn from the whole cluster, which is the same for every node.
// Without it, a dump would cost its nodes times its pods.
type surveys struct {
	peers   map[int]peers
	rivals  map[int][]sighting
	domains map[int]domains
}

// surveyed returns the survey for one of the subject's terms, and takes it if need be.
func surveyed[T any](known *map[int]T, term int, take func() T) T {
	result, ok := (*known)[term]
	if !ok {
		if result = take(); *known == nil {
			*known = map[int]T{}
		}
		(*known)[term] = result
	}
	return result
}

func (v *View) known() *surveys {
	if v.surveys == nil {
		return new(surveys)
	}
	return v.surveys
}

// FittingNode returns a node to which the view has no objection, or "".
func (v *View) FittingNode() string {
	v.surveys = new(surveys)
	defer func() { v.surveys = nil }()
	for _, name := range v.index.NodeNames {
		if v.Objection(name) == nil {
			return name
		}
	}
	return ""
}

// Modelled reports whether the promises about pods and nodes are all that decides where the pod may go.
func (c *Case) Modelled(pod *v1.Pod) bool {
	return c.understood(pod) && !usesStorage(pod) && len(pod.Spec.ResourceClaims) == 0 && !inNativeGroup(pod)
}

// understood reports whether the rules follow every field of the pod.
func (c *Case) understood(pod *v1.Pod) bool {
	key := requestsKey{pod.UID, pod.Generation}
	known, ok := c.index.modelled[key]
	if !ok {
		known = apifields.Undecided(&pod.Spec) == "" && !c.needsDevices(pod) && !slices.ContainsFunc(c.index.Pods, func(other *PodLife) bool { return c.devicesTakeRoom(other.First) })
		c.index.modelled[key] = known
	}
	return known
}

// Decidable reports whether a node to which the view has no objection plainly fits its subject.
func (v *View) Decidable() bool {
	pod := v.Subject.First
	storage, devices := usesStorage(pod), len(pod.Spec.ResourceClaims) > 0
	return v.understood(pod) && (!storage || modelsStorage(&v.Promises) && !v.index.exoticStorage) &&
		(!devices || modelsDevices(&v.Promises) && !v.index.exoticDevices) && (!storage && !devices || v.sawClaimsAsTheyWere())
}

// unmodelled reports whether a plugin may refuse a pod for reasons that no filter knows.
func (c *Case) unmodelled(plugin string) bool { return !slices.Contains(c.Promises.Modelled, plugin) }
