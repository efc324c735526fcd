package invariants

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/apifields"
)

// objection is a reason why a pod may not go on a node.
type objection struct {
	// kind goes into signatures.
	kind string
	// text names the objects.
	text string
}

// filter is one reason to refuse a node.
type filter struct {
	// plugin is the name that kube-scheduler gives it.
	plugin   string
	promised func(*history.Promises) bool
	check    func(*view, site) *objection
}

// filters is in the order in which schedulers usually apply them.
var filters = []filter{
	{"NodeUnschedulable", func(p *history.Promises) bool { return p.Cordons }, (*view).cordon},
	{"TaintToleration", func(p *history.Promises) bool { return p.Taints }, (*view).taint},
	{"NodeAffinity", func(p *history.Promises) bool { return p.NodeAffinity }, (*view).wrongNode},
	{"NodePorts", func(p *history.Promises) bool { return p.Ports }, (*view).portClash},
	{"NodeResourcesFit", func(p *history.Promises) bool { return p.Resources }, (*view).lackOfRoom},
	{"PodTopologySpread", func(p *history.Promises) bool { return p.TopologySpread }, (*view).tooSkewed},
	{"InterPodAffinity", func(p *history.Promises) bool { return p.PodAffinity }, (*view).lackOfPeers},
	{"InterPodAffinity", func(p *history.Promises) bool { return p.PodAffinity }, (*view).repulsion},
}

// nodeFilters is how many of them, from the first, look at one node alone.
const nodeFilters = 5

// objection returns why the subject may not go on the node, or nil.
func (v *view) objection(name string) *objection {
	found, _ := v.firstObjection(name, filters)
	return found
}

// firstObjection also returns the filter that objects. Each is judged across all versions
// on its own: two pods that bind in one window may have been checked against different
// versions of the node.
func (v *view) firstObjection(name string, among []filter) (*objection, []filter) {
	all := v.nodeVersions(name)
	nodes := present(all)
	if len(nodes) == 0 || v.strict && len(nodes) < len(all) {
		return &objection{"no such node", "the node does not exist"}, nil
	}
	here := site{name, nodes, v.occupants(name)}
	for i, filter := range among {
		if filter.promised(&v.Promises) {
			if found := filter.check(v, here); found != nil {
				return found, among[i : i+1]
			}
		}
	}
	return nil, nil
}

func (v *view) refusal(s site, found *objection, fault func(*v1.Pod, *v1.Node) bool) *objection {
	if against(v, v.versions, func(pod *v1.Pod) bool {
		return against(v, s.versions, func(node *v1.Node) bool { return fault(pod, node) })
	}) {
		return found
	}
	return nil
}

func (v *view) cordon(s site) *objection {
	return v.refusal(s, &objection{"cordon", "the node is cordoned"}, func(pod *v1.Pod, node *v1.Node) bool {
		return node.Spec.Unschedulable && !v.tolerates(pod, v1.Taint{Key: v1.TaintNodeUnschedulable, Effect: v1.TaintEffectNoSchedule})
	})
}

func (v *view) taint(s site) *objection {
	return v.refusal(s, &objection{"taint", "the pod does not tolerate the node's taints"}, func(pod *v1.Pod, node *v1.Node) bool { return !v.toleratesNode(pod, node) })
}

func (v *view) wrongNode(s site) *objection {
	return v.refusal(s, &objection{"node affinity", "the node does not match the pod's selector or affinity"}, func(pod *v1.Pod, node *v1.Node) bool { return !wantsNode(pod, node) })
}

// site is the node under consideration.
type site struct {
	name      string
	versions  []*v1.Node
	occupants []occupant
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

func (v *view) known() *surveys {
	if v.surveys == nil {
		return new(surveys)
	}
	return v.surveys
}

// fittingNode returns a node to which the view has no objection, or "".
func (v *view) fittingNode() string {
	v.surveys = new(surveys)
	defer func() { v.surveys = nil }()
	for _, name := range v.index.nodeNames {
		if v.objection(name) == nil {
			return name
		}
	}
	return ""
}

// modelled reports whether the promises are all that decides where the pod may go.
func (c *Case) modelled(pod *v1.Pod) bool {
	key := requestsKey{pod.UID, pod.Generation}
	known, ok := c.index.modelled[key]
	if !ok {
		known = apifields.Undecided(&pod.Spec) == "" && !c.needsDevices(pod) && !slices.ContainsFunc(c.index.pods, func(other *podLife) bool { return c.devicesTakeRoom(other.first) })
		c.index.modelled[key] = known
	}
	return known
}

// unmodelled reports whether a plugin may refuse a pod for reasons that no filter knows.
func (c *Case) unmodelled(plugin string) bool { return !slices.Contains(c.Promises.Modelled, plugin) }
