package generate

import (
	"slices"
	"strconv"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// basics brings pods and nodes into being and out of it.
var basics = &Feature{Percent: 100, Background: true, Moves: []Move{
	{Weight: 24, When: func(g *Generator) bool { return len(g.Pods) < g.MaxPods }, Do: (*Generator).CreatePod},
	{Weight: 7, When: HasPods, Do: (*Generator).deletePod},
	{Weight: 3, When: HasPods, Do: (*Generator).recreatePod},
	{Weight: 1, When: HasPods, Do: func(g *Generator) scenario.Step { return scenario.Step{Finish: ptr.To(g.somePod())} }},
	{Weight: 6, When: func(g *Generator) bool { return len(g.nodes) < g.maxNodes }, Do: (*Generator).CreateNode},
	{Weight: 2, When: hasNodes, Do: (*Generator).deleteNode},
	{Weight: 1, When: hasNodes, Do: func(g *Generator) scenario.Step { return scenario.Step{Recreate: g.node(g.someNode())} }},
	{Weight: 3, When: MayFault, Do: func(g *Generator) scenario.Step {
		return wait(time.Millisecond * Pick[time.Duration](g, 3, 12, 100, 1200, 4000))
	}},
	{Weight: 1, Do: func(*Generator) scenario.Step { return settle }},
}}

func HasPods(g *Generator) bool  { return len(g.Pods) > 0 }
func hasNodes(g *Generator) bool { return len(g.nodes) > 0 }
func MayFault(g *Generator) bool { return !g.calm }

func Create(object scenario.Object) scenario.Step {
	return scenario.Step{Create: &scenario.Manifest{Object: object}}
}

func remove(kind, name string) scenario.Step {
	return scenario.Step{Delete: &scenario.Delete{Ref: scenario.Ref{Kind: kind, Name: name}}}
}

func ConfigMap(ref scenario.Ref, data map[string]string) *v1.ConfigMap {
	return &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name}, Data: data}
}

// FreeName returns the first of p0, p1 and so on that is not taken.
func FreeName(prefix string, taken func(string) bool) string {
	for i := 0; ; i++ {
		if name := prefix + strconv.Itoa(i); !taken(name) {
			return name
		}
	}
}

// somePod favours the newest pod, which the scheduler is most likely working on.
func (g *Generator) somePod() scenario.PodRef {
	return g.Pods[len(g.Pods)-1-g.Intn(len(g.Pods)+1)%len(g.Pods)].PodRef
}

// someNode may name a node that does not exist, if none does.
func (g *Generator) someNode() string {
	if len(g.nodes) == 0 {
		return "n0"
	}
	return Pick(g, g.nodes...)
}

func podRef(pod scenario.PodRef) scenario.Ref {
	return scenario.Ref{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name}
}

func (g *Generator) UpdatePod(update scenario.Update) scenario.Step {
	update.Ref = podRef(g.somePod())
	return scenario.Step{Update: &update}
}

func (g *Generator) updateNode(update scenario.Update) scenario.Step {
	update.Ref = scenario.Ref{Kind: "Node", Name: g.someNode()}
	return scenario.Step{Update: &update}
}

func (g *Generator) CreatePod() scenario.Step {
	return scenario.Step{Create: g.pod(scenario.PodRef{Namespace: Pick(g, g.Namespaces...), Name: g.freePodName()})}
}

func (g *Generator) freePodName() string {
	return FreeName("p", func(name string) bool {
		return g.isReserved(name) || slices.ContainsFunc(g.Pods, func(pod podState) bool { return pod.Name == name })
	})
}

func (g *Generator) freeNodeName() string {
	return FreeName("n", func(name string) bool { return g.isReserved(name) || slices.Contains(g.nodes, name) })
}

func (g *Generator) isReserved(name string) bool { return slices.Contains(g.reserved, name) }

func (g *Generator) recreatePod() scenario.Step { return scenario.Step{Recreate: g.pod(g.somePod())} }

func (g *Generator) deletePod() scenario.Step {
	pod := Pick(g, g.Pods...).PodRef
	g.forget(pod)
	return scenario.Step{Delete: &scenario.Delete{Ref: podRef(pod), Force: g.OneIn(2)}}
}

func (g *Generator) forget(pod scenario.PodRef) {
	g.Pods = slices.DeleteFunc(g.Pods, func(other podState) bool { return other.PodRef == pod })
}

func (g *Generator) pod(ref scenario.PodRef) *scenario.Manifest {
	pod := &v1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name}}
	g.fillPod(pod)
	g.forget(ref)
	g.Pods = append(g.Pods, podState{PodRef: ref, gated: len(pod.Spec.SchedulingGates) > 0})
	return &scenario.Manifest{Object: pod}
}

func (g *Generator) fillPod(pod *v1.Pod) {
	pod.Spec.Containers = []v1.Container{{Name: "c", Image: "app"}}
	if app := Pick(g, "a", "a", "b", "a", "b", ""); app != "" {
		pod.Labels = map[string]string{appLabel: app}
	}
	if len(g.Profiles) > 1 {
		pod.Spec.SchedulerName = Pick(g, g.Profiles...)
	}
	for _, f := range g.features {
		if f.Pod != nil {
			f.Pod(g, pod)
		}
	}
	g.callHooks(pod)
	coverContainers(pod)
}

func (g *Generator) CreateNode() scenario.Step {
	name := g.freeNodeName()
	g.nodes = append(g.nodes, name)
	return scenario.Step{Create: g.node(name)}
}

func (g *Generator) deleteNode() scenario.Step {
	name := g.someNode()
	g.nodes = slices.DeleteFunc(g.nodes, func(other string) bool { return other == name })
	return remove("Node", name)
}

func (g *Generator) node(name string) *scenario.Manifest {
	node := &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
	g.fillNode(node)
	return &scenario.Manifest{Object: node}
}

func (g *Generator) fillNode(node *v1.Node) {
	node.Labels = map[string]string{v1.LabelHostname: node.Name}
	if zone := Pick(g, "z0", "z1", "z0", "z1", "z2", ""); zone != "" {
		node.Labels[v1.LabelTopologyZone] = zone
	}
	node.Status.Capacity = v1.ResourceList{
		v1.ResourceCPU: g.Quantity("2", "1", "2", "3", "4"), v1.ResourceMemory: g.Quantity("4Gi"), v1.ResourcePods: g.Quantity("10"),
	}
	for _, f := range g.features {
		if f.Node != nil {
			f.Node(g, node)
		}
	}
	g.callHooks(node)
}

func (g *Generator) Quantity(options ...string) resource.Quantity {
	if len(options) == 1 {
		return resource.MustParse(options[0])
	}
	return resource.MustParse(Pick(g, options...))
}

func Set[M ~map[K]V, K comparable, V any](m *M, key K, value V) {
	if *m == nil {
		*m = M{}
	}
	(*m)[key] = value
}

// MorePods is for features that come into play only once pods compete.
var MorePods = Move{Weight: 16, When: func(g *Generator) bool { return len(g.Pods) <= g.MaxPods }, Do: (*Generator).CreatePod}
