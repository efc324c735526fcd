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
var basics = &feature{percent: 100, moves: []move{
	{weight: 24, when: func(g *generator) bool { return len(g.pods) < g.maxPods }, do: (*generator).createPod},
	{weight: 7, when: hasPods, do: (*generator).deletePod},
	{weight: 3, when: hasPods, do: (*generator).recreatePod},
	{weight: 1, when: hasPods, do: func(g *generator) scenario.Step { return scenario.Step{Finish: ptr.To(g.somePod())} }},
	{weight: 6, when: func(g *generator) bool { return len(g.nodes) < g.maxNodes }, do: (*generator).createNode},
	{weight: 2, when: hasNodes, do: (*generator).deleteNode},
	{weight: 1, when: hasNodes, do: func(g *generator) scenario.Step { return scenario.Step{Recreate: g.node(g.someNode())} }},
	{weight: 3, when: stormy, do: func(g *generator) scenario.Step {
		return scenario.Step{Wait: &metav1.Duration{Duration: time.Millisecond * pick[time.Duration](g, 3, 12, 100, 1200, 4000)}}
	}},
	{weight: 1, do: func(*generator) scenario.Step { return scenario.Step{Settle: &struct{}{}} }},
}}

func hasPods(g *generator) bool  { return len(g.pods) > 0 }
func hasNodes(g *generator) bool { return len(g.nodes) > 0 }
func stormy(g *generator) bool   { return !g.calm }

func create(object scenario.Object) scenario.Step {
	return scenario.Step{Create: &scenario.Manifest{Object: object}}
}

func configMap(ref scenario.Ref, data map[string]string) *v1.ConfigMap {
	return &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name}, Data: data}
}

// freeName returns the first of p0, p1 and so on that is not taken.
func freeName(prefix string, taken func(string) bool) string {
	for i := 0; ; i++ {
		if name := prefix + strconv.Itoa(i); !taken(name) {
			return name
		}
	}
}

// somePod favours the newest pod, which the scheduler is most likely working on.
func (g *generator) somePod() scenario.PodRef {
	return g.pods[len(g.pods)-1-g.Intn(len(g.pods)+1)%len(g.pods)].PodRef
}

// someNode may name a node that does not exist, if none does.
func (g *generator) someNode() string {
	if len(g.nodes) == 0 {
		return "n0"
	}
	return pick(g, g.nodes...)
}

func podRef(pod scenario.PodRef) scenario.Ref {
	return scenario.Ref{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name}
}

func (g *generator) updatePod(update scenario.Update) scenario.Step {
	update.Ref = podRef(g.somePod())
	return scenario.Step{Update: &update}
}

func (g *generator) updateNode(update scenario.Update) scenario.Step {
	update.Ref = scenario.Ref{Kind: "Node", Name: g.someNode()}
	return scenario.Step{Update: &update}
}

func (g *generator) createPod() scenario.Step {
	name := freeName("p", func(name string) bool {
		return slices.ContainsFunc(g.pods, func(pod podState) bool { return pod.Name == name })
	})
	return scenario.Step{Create: g.pod(scenario.PodRef{Namespace: pick(g, g.namespaces...), Name: name})}
}

func (g *generator) recreatePod() scenario.Step { return scenario.Step{Recreate: g.pod(g.somePod())} }

func (g *generator) deletePod() scenario.Step {
	pod := pick(g, g.pods...).PodRef
	g.forget(pod)
	return scenario.Step{Delete: &scenario.Delete{Ref: podRef(pod), Force: g.oneIn(2)}}
}

func (g *generator) forget(pod scenario.PodRef) {
	g.pods = slices.DeleteFunc(g.pods, func(other podState) bool { return other.PodRef == pod })
}

func (g *generator) pod(ref scenario.PodRef) *scenario.Manifest {
	pod := &v1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name}}
	g.Fuzz(pod)
	g.forget(ref)
	g.pods = append(g.pods, podState{PodRef: ref, gated: len(pod.Spec.SchedulingGates) > 0})
	return &scenario.Manifest{Object: pod}
}

func (g *generator) fillPod(pod *v1.Pod) {
	pod.Spec.Containers = []v1.Container{{Name: "c", Image: "app"}}
	if app := pick(g, "a", "a", "b", "a", "b", ""); app != "" {
		pod.Labels = map[string]string{appLabel: app}
	}
	if len(g.Profiles) > 1 {
		pod.Spec.SchedulerName = pick(g, g.Profiles...)
	}
	for _, f := range g.features {
		if f.pod != nil {
			f.pod(g, pod)
		}
	}
	coverContainers(pod)
}

func (g *generator) createNode() scenario.Step {
	name := freeName("n", func(name string) bool { return slices.Contains(g.nodes, name) })
	g.nodes = append(g.nodes, name)
	return scenario.Step{Create: g.node(name)}
}

func (g *generator) deleteNode() scenario.Step {
	name := g.someNode()
	g.nodes = slices.DeleteFunc(g.nodes, func(other string) bool { return other == name })
	return scenario.Step{Delete: &scenario.Delete{Ref: scenario.Ref{Kind: "Node", Name: name}}}
}

func (g *generator) node(name string) *scenario.Manifest {
	node := &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
	g.Fuzz(node)
	return &scenario.Manifest{Object: node}
}

func (g *generator) fillNode(node *v1.Node) {
	node.Labels = map[string]string{v1.LabelHostname: node.Name}
	if zone := pick(g, "z0", "z1", "z0", "z1", "z2", ""); zone != "" {
		node.Labels[v1.LabelTopologyZone] = zone
	}
	node.Status.Capacity = v1.ResourceList{
		v1.ResourceCPU: g.quantity("2", "1", "2", "3", "4"), v1.ResourceMemory: g.quantity("4Gi"), v1.ResourcePods: g.quantity("10"),
	}
	for _, f := range g.features {
		if f.node != nil {
			f.node(g, node)
		}
	}
}

func (g *generator) quantity(options ...string) resource.Quantity {
	if len(options) == 1 {
		return resource.MustParse(options[0])
	}
	return resource.MustParse(pick(g, options...))
}

func set[M ~map[K]V, K comparable, V any](m *M, key K, value V) {
	if *m == nil {
		*m = M{}
	}
	(*m)[key] = value
}

// morePods is for features that come into play only once pods compete.
var morePods = move{weight: 16, when: func(g *generator) bool { return len(g.pods) <= g.maxPods }, do: (*generator).createPod}
