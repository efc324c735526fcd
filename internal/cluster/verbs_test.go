package cluster_test

import (
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

func gated(p *v1.Pod) { p.Spec.SchedulingGates = []v1.PodSchedulingGate{{Name: "g"}} }

func asks(cpu string) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.Containers[0].Resources.Requests = v1.ResourceList{v1.ResourceCPU: resource.MustParse(cpu)}
	}
}

func (w *world) patch(name, patch string, subresource ...string) error {
	return failure(w.pods.Patch(ctx, name, types.StrategicMergePatchType, []byte(patch), metav1.PatchOptions{}, subresource...))
}

func TestCreateSetsIdentityAndDefaults(t *testing.T) {
	inWorld(t, "", func(w *world) {
		time.Sleep(1500 * time.Millisecond)
		p := must(w.create("p", gated, func(p *v1.Pod) {
			p.Status.Phase, p.Spec.HostNetwork, p.Labels = v1.PodRunning, true, map[string]string{"app": "a"}
			p.Spec.Containers[0].Ports = []v1.ContainerPort{{ContainerPort: 80}}
			p.Spec.Containers[0].Resources.Limits = v1.ResourceList{v1.ResourceCPU: resource.MustParse("0.0001")}
			p.Spec.TopologySpreadConstraints = []v1.TopologySpreadConstraint{{
				MaxSkew: 1, TopologyKey: "k", WhenUnsatisfiable: v1.DoNotSchedule, LabelSelector: &metav1.LabelSelector{}, MatchLabelKeys: []string{"app"},
			}}
		}))
		container := p.Spec.Containers[0]
		w.check(p.UID != "" && p.ResourceVersion != "" && p.Generation == 1 && p.CreationTimestamp.Nanosecond() == 0, "identity: %+v", p.ObjectMeta)
		w.check(p.Status.Phase == v1.PodPending && p.Status.QOSClass == v1.PodQOSBurstable && p.Status.Conditions[0].Reason == v1.PodReasonSchedulingGated, "status: %+v", p.Status)
		w.check(container.Resources.Requests.Cpu().String() == "1m" && container.Ports[0].HostPort == 80, "container: %+v", container)
		w.check(p.Spec.SchedulerName == v1.DefaultSchedulerName && len(p.Spec.Tolerations) == 2 && *p.Spec.Priority == 0, "spec: %+v", p.Spec)
		w.check(metav1.FormatLabelSelector(p.Spec.TopologySpreadConstraints[0].LabelSelector) == "app in (a)", "selector: %v", p.Spec.TopologySpreadConstraints)
		w.wantCode(409, failure(w.create("p")))
		w.wantCode(422, failure(w.create("q", asks("-1"))))
		w.wantCode(404, failure(w.api.CoreV1().Pods("nowhere").Create(ctx, &v1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "q"}}, metav1.CreateOptions{})))

		w.must(w.step("ungate: {name: p}"))
		w.check(len(w.get("p").Spec.SchedulingGates) == 0 && w.get("p").Status.Conditions[0].Reason == v1.PodReasonSchedulingGated, "after ungating: %+v", w.get("p"))
	})
}

func TestPriorityComesFromTheClass(t *testing.T) {
	inWorld(t, "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 7}", func(w *world) {
		class := func(name string, value *int32) func(*v1.Pod) {
			return func(p *v1.Pod) { p.Spec.PriorityClassName, p.Spec.Priority = name, value }
		}
		w.check(*must(w.create("p", class("high", nil))).Spec.Priority == 7, "the priority is not the class's")
		w.wantCode(403, failure(w.create("q", class("high", ptr.To[int32](8)))))
		w.must(w.step("delete: {kind: PriorityClass, name: high}"))
		w.wantCode(403, failure(w.create("q", class("high", nil))))
		w.must(w.patch("p", `{"metadata": {"labels": {"a": "b"}}}`))
	})
}

func TestStaleAndEmptyWrites(t *testing.T) {
	inWorld(t, "", func(w *world) {
		first := must(w.create("p"))
		watching := w.watch(metav1.ListOptions{ResourceVersion: first.ResourceVersion})
		w.check(must(w.pods.Update(ctx, first, metav1.UpdateOptions{})).ResourceVersion == first.ResourceVersion, "an empty write made a version")
		w.must(w.patch("p", `{"status": {"phase": "Pending"}}`, "status"))
		w.wantEvents(watching, "")

		w.must(w.patch("p", `{"metadata": {"labels": {"a": "b"}}}`))
		w.wantCode(409, failure(w.pods.Update(ctx, first, metav1.UpdateOptions{})))
		first.ResourceVersion = ""
		w.check(must(w.pods.Update(ctx, first, metav1.UpdateOptions{})).Labels == nil, "a write with no version did not overwrite")
		first.UID = "other"
		w.wantCode(409, failure(w.pods.Update(ctx, first, metav1.UpdateOptions{})))
		w.wantCode(409, w.pods.Delete(ctx, "p", *metav1.NewPreconditionDeleteOptions("other")))
		w.wantCode(422, w.patch("p", `{"metadata": {"uid": "other"}}`))
	})
}

func TestAStepWritesANodesSpecAndStatusApart(t *testing.T) {
	inWorld(t, oneNode, func(w *world) {
		before := w.Now().Revision
		w.must(w.step("update: {kind: Node, name: n0, unschedulable: true, allocatable: {cpu: 7}}"))
		node := must(w.api.CoreV1().Nodes().Get(ctx, "n0", metav1.GetOptions{}))
		w.check(node.Spec.Unschedulable && node.Status.Allocatable.Cpu().Value() == 7 && w.Now().Revision == before+2, "%d writes made %v", w.Now().Revision-before, node)
	})
}

func TestSpecAndStatusAreApart(t *testing.T) {
	inWorld(t, "", func(w *world) {
		must(w.create("p", asks("1")))
		must(w.create("gated", gated))
		both := `{"metadata": {"labels": {"a": "b"}}, "spec": {"activeDeadlineSeconds": 5}, "status": {"nominatedNodeName": "n0"}}`
		w.must(w.patch("p", both, "status"))
		p := w.get("p")
		w.check(p.Labels != nil && p.Spec.ActiveDeadlineSeconds == nil && p.Status.NominatedNodeName == "n0" && p.Generation == 1, "after a status write: %+v", p)
		w.must(w.patch("gated", both))
		p = w.get("gated")
		w.check(p.Spec.ActiveDeadlineSeconds != nil && p.Status.NominatedNodeName == "" && p.Generation == 2, "after a spec write: %+v", p)

		selector, requests := `{"spec": {"nodeSelector": {"a": "b"}}}`, `{"spec": {"containers": [{"name": "c", "resources": {"requests": {"cpu": "2"}}}]}}`
		w.must(w.patch("gated", selector))
		w.wantCode(422, w.patch("p", selector))
		w.must(w.patch("p", `{"spec": {"tolerations": [{"key": "t", "operator": "Exists"}]}}`))
		w.wantCode(422, w.patch("p", `{"spec": {"tolerations": []}}`))
		w.wantCode(422, w.patch("p", `{"spec": {"schedulingGates": [{"name": "g"}]}}`))
		w.wantCode(422, w.patch("p", requests))
		w.must(w.patch("p", requests, "resize"))
		w.wantCode(422, w.patch("gated", requests, "resize"))
	})
}

func TestBind(t *testing.T) {
	inWorld(t, "", func(w *world) {
		must(w.create("gated", gated))
		must(w.create("p"))
		w.must(w.step("nominate: {name: p, node: n0}"))
		watching := w.watch(metav1.ListOptions{ResourceVersion: w.get("p").ResourceVersion})
		w.wantCode(409, w.bind("gated", "n0"))
		w.wantCode(409, w.bind("p", "n0", func(b *v1.Binding) { b.UID = "other" }))
		w.must(w.bind("p", "no-such-node", func(b *v1.Binding) { b.Annotations = map[string]string{"a": "b"} }))
		p := w.get("p")
		w.check(p.Annotations["a"] == "b" && p.Status.NominatedNodeName == "" && p.Status.Conditions[0].Status == v1.ConditionTrue, "after the bind: %+v", p)
		w.wantEvents(watching, "MODIFIED p ")
		w.wantCode(409, w.bind("p", "n0"))
		w.wantCode(422, w.patch("p", `{"status": {"nominatedNodeName": "n1"}}`, "status"))
		w.must(w.patch("p", `{"status": {"conditions": [{"type": "PodScheduled", "status": "False"}]}}`, "status"))
	})
}

func TestDelete(t *testing.T) {
	inWorld(t, oneNode, func(w *world) {
		must(w.create("pending"))
		must(w.create("held", func(p *v1.Pod) { p.Finalizers = []string{"example.com/f"} }))
		must(w.create("bound", func(p *v1.Pod) { p.Spec.NodeName = "n0" }))
		must(w.create("stuck", func(p *v1.Pod) { p.Spec.NodeName = "n0" }))
		time.Sleep(time.Millisecond)
		watching := w.watch(metav1.ListOptions{ResourceVersion: w.get("stuck").ResourceVersion})

		w.must(w.pods.Delete(ctx, "pending", metav1.DeleteOptions{}))
		w.wantEvents(watching, "MODIFIED pending DELETED pending ")
		w.must(w.pods.Delete(ctx, "bound", metav1.DeleteOptions{}))
		w.check(*w.get("bound").DeletionGracePeriodSeconds == 30, "a bound pod got no grace")
		w.wantEvents(watching, "MODIFIED bound MODIFIED bound MODIFIED bound DELETED bound ")
		w.must(w.step("terminate: {name: stuck}"))
		w.must(w.pods.Delete(ctx, "held", metav1.DeleteOptions{}))
		w.wantEvents(watching, "MODIFIED stuck MODIFIED held ")
		w.wantCode(409, failure(w.create("held")))
		w.wantCode(409, w.bind("held", "n0"))
		w.must(w.patch("held", `{"metadata": {"finalizers": null}}`))
		w.wantEvents(watching, "DELETED held ")
	})
}
