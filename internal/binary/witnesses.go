package binary

import (
	"cmp"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

// witness is a pod that is created to see what a scheduler at rest does with it.
type witness struct {
	pod    *v1.Pod
	role   string
	mayFit bool
}

const (
	// ownPrefix begins the names of the objects that no scenario has asked for.
	ownPrefix = "schedshake-"
	// Each witness costs real time.
	mostNodes, mostCopies = 2, 2
)

// witnessClass keeps a witness from evicting anything.
func witnessClass() *schedulingv1.PriorityClass {
	return &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: ownPrefix + "witness"}, PreemptionPolicy: ptr.To(v1.PreemptNever)}
}

func waitingPods(h *history.History) []*judge.PodLife {
	c := judge.NewCase(h)
	return slices.DeleteFunc(slices.Clone(c.Index().Pods), func(pod *judge.PodLife) bool { return !c.Schedulable(pod.At(len(h.Writes))) })
}

// standsAlone reports whether a pod's bind and its deletion leave nothing behind.
func standsAlone(pod *v1.Pod) bool {
	return len(pod.Spec.Volumes)+len(pod.Spec.ResourceClaims)+len(pod.Finalizers) == 0
}

// again returns a new pod like the last version of this one. Its annotations are the first version's, which no controller has added to.
func again(life *judge.PodLife, h *history.History) *v1.Pod {
	versions := judge.Present(life.During(0, len(h.Writes)))
	last := versions[len(versions)-1].DeepCopy()
	pod := &v1.Pod{Spec: last.Spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: last.Namespace, Name: last.Name, Labels: last.Labels, Annotations: life.First.DeepCopy().Annotations,
	}}
	pod.Spec.NodeName, pod.Spec.SchedulingGates, pod.Spec.Priority, pod.Spec.PreemptionPolicy = "", nil, nil, nil
	return pod
}

// witnessesOf returns, for the nodes that pods have come to last, one that takes exactly the processors that are left and
// one that takes more. Copies of the newest pods that look at other pods follow.
func witnessesOf(h *history.History, disown func(*v1.Pod)) (all []witness) {
	c, now := judge.NewCase(h), len(h.Writes)
	add := func(pod *v1.Pod, role string, mayFit bool) {
		pod.Name, pod.Spec.PriorityClassName = fmt.Sprint(ownPrefix, "witness-", len(all)), witnessClass().Name
		pod.Spec.SchedulerName = cmp.Or(pod.Spec.SchedulerName, h.Promises.SchedulerNames[max(0, slices.Index(h.Promises.SchedulerNames, v1.DefaultSchedulerName))])
		if disown != nil {
			disown(pod)
		}
		all = append(all, witness{pod, role, mayFit})
	}
	var nodes []string
	for _, write := range slices.Backward(h.Writes) {
		if pod, ok := write.New.(*v1.Pod); ok {
			nodes = append(nodes, pod.Spec.NodeName)
		}
	}
	var asked []string
	for _, name := range append(nodes, c.Index().NodeNames...) {
		life := c.Index().Nodes[name]
		if life == nil || life.At(now) == nil || slices.Contains(asked, name) || len(asked) == mostNodes {
			continue
		}
		asked = append(asked, name)
		left := life.At(now).Status.Allocatable.Cpu().DeepCopy()
		for _, pod := range c.Index().Pods {
			if current := pod.At(now); current != nil && current.Spec.NodeName == name {
				left.Sub(c.HeldBy(current)[v1.ResourceCPU])
			}
		}
		if left.Sign() > 0 {
			add(pinned(name, left), "a pod that fills a node", true)
		} else {
			left = resource.Quantity{}
		}
		over := resource.MustParse("10m")
		over.Add(left)
		add(pinned(name, over), "a pod that overfills a node", false)
	}
	most := len(all) + mostCopies
	for _, life := range slices.Backward(c.Index().Pods) {
		if len(all) < most && standsAlone(life.First) && looksAtPods(life.First) && slices.Contains(h.Promises.SchedulerNames, life.First.Spec.SchedulerName) {
			add(again(life, h), "a copy of a pod", true)
		}
	}
	return all
}

func looksAtPods(pod *v1.Pod) bool {
	hasPort := func(container v1.Container) bool { return len(container.Ports) > 0 }
	return pod.Spec.Affinity != nil || len(pod.Spec.TopologySpreadConstraints) > 0 || slices.ContainsFunc(pod.Spec.Containers, hasPort)
}

func pinned(node string, cpu resource.Quantity) *v1.Pod {
	byName := []v1.NodeSelectorRequirement{{Key: metav1.ObjectNameField, Operator: v1.NodeSelectorOpIn, Values: []string{node}}}
	return &v1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: v1.NamespaceDefault}, Spec: v1.PodSpec{
		Containers:  []v1.Container{{Name: "c", Image: "app", Resources: v1.ResourceRequirements{Requests: v1.ResourceList{v1.ResourceCPU: cpu}}}},
		Tolerations: []v1.Toleration{{Operator: v1.TolerationOpExists}},
		Affinity: &v1.Affinity{NodeAffinity: &v1.NodeAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: &v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{{MatchFields: byName}}},
		}},
	}}
}
