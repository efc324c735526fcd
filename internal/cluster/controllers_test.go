package cluster_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/internal/format/scenariofile"
)

func onNode(p *v1.Pod) { p.Spec.NodeName = "n0" }

func TestNewNodeBecomesReadyAndRunsPods(t *testing.T) {
	inWorld(t, "", func(w *world) {
		nodes := w.api.CoreV1().Nodes()
		node := must(nodes.Create(ctx, must(scenariofile.ParseManifests("", []byte(oneNode)))[0].Object.(*v1.Node), metav1.CreateOptions{}))
		w.check(len(node.Spec.Taints) == 1 && node.Status.Allocatable.Cpu().Value() == 2, "a new node: %+v", node)
		must(w.create("p", onNode))
		time.Sleep(time.Millisecond)
		w.check(len(must(nodes.Get(ctx, "n0", metav1.GetOptions{})).Spec.Taints) == 0, "the node stays tainted")
		w.must(w.step("delete: {kind: Node, name: n0}"))
		w.check(w.get("p").Status.Phase == v1.PodRunning, "the pod is %s", w.get("p").Status.Phase)
	})
}

func TestBudgetStaysAsWrittenUntilItsPodsChange(t *testing.T) {
	const budget = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {minAvailable: 1, selector: {matchLabels: {app: a}}}, status: {disruptionsAllowed: 7}}"
	inWorld(t, oneNode+"\n---\n"+budget, func(w *world) {
		allowed := func(want int32) {
			w.Helper()
			time.Sleep(time.Millisecond)
			got := must(w.api.PolicyV1().PodDisruptionBudgets("default").Get(ctx, "b", metav1.GetOptions{})).Status.DisruptionsAllowed
			w.check(got == want, "%d disruptions are allowed, want %d", got, want)
		}
		covered := func(p *v1.Pod) { p.Labels = map[string]string{"app": "a"} }
		must(w.create("other", onNode))
		allowed(7)
		must(w.create("p", onNode, covered))
		must(w.create("q", onNode, covered))
		allowed(1)
		w.must(w.step("terminate: {name: q}"))
		allowed(0)
	})
}

func TestResizeWaitsForRoom(t *testing.T) {
	inWorld(t, oneNode, func(w *world) {
		must(w.create("p", onNode, asks("1")))
		must(w.create("q", onNode, asks("1")))
		time.Sleep(time.Millisecond)
		after := func(step, want string) {
			w.Helper()
			w.must(w.step(step))
			time.Sleep(time.Second)
			status := w.get("p").Status
			got := status.ContainerStatuses[0].Resources.Requests.Cpu().String()
			if i := slices.IndexFunc(status.Conditions, func(c v1.PodCondition) bool { return c.Type == v1.PodResizePending }); i >= 0 {
				got += " " + status.Conditions[i].Reason
			}
			w.check(got == want, "after %s the container has %q, want %q", step, got, want)
		}
		after("resize: {name: p, requests: {cpu: 3}}", "1 Infeasible")
		after("resize: {name: p, requests: {cpu: 2}}", "1 Deferred")
		after("delete: {kind: Pod, name: q}", "2")
	})
}

func TestVolumeIsProvisionedOnTheChosenNode(t *testing.T) {
	const storage = `{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: s}, provisioner: disk, volumeBindingMode: WaitForFirstConsumer}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c}, spec: {storageClassName: s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
	inWorld(t, oneNode+"\n---\n"+storage, func(w *world) {
		claim := func() *v1.PersistentVolumeClaim {
			time.Sleep(time.Millisecond)
			return must(w.api.CoreV1().PersistentVolumeClaims("default").Get(ctx, "c", metav1.GetOptions{}))
		}
		w.check(claim().Status.Phase == v1.ClaimPending, "the claim did not wait for a consumer")
		w.must(w.step("update: {kind: PersistentVolumeClaim, name: c, annotations: {volume.kubernetes.io/selected-node: n0}}"))
		volume := must(w.api.CoreV1().PersistentVolumes().Get(ctx, claim().Spec.VolumeName, metav1.GetOptions{}))
		w.check(claim().Status.Phase == v1.ClaimBound && volume.Status.Phase == v1.VolumeBound && strings.Contains(volume.Spec.NodeAffinity.String(), "n0"), "the volume: %+v", volume)
	})
}

func TestANewNodeGetsACSINode(t *testing.T) {
	inWorld(t, "{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: other}}", func(w *world) {
		w.must(w.step("create: " + oneNode))
		w.must(failure(w.api.StorageV1().CSINodes().Get(ctx, "n0", metav1.GetOptions{})))
	})
}

func TestDevicesAreFreedWithTheirLastPod(t *testing.T) {
	inWorld(t, "{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: c, finalizers: [resource.kubernetes.io/delete-protection]}}", func(w *world) {
		p := must(w.create("p", func(p *v1.Pod) {
			p.Spec.ResourceClaims = []v1.PodResourceClaim{{Name: "c", ResourceClaimName: ptr.To("c")}}
		}))
		claims := w.api.ResourceV1().ResourceClaims("default")
		claim := must(claims.Get(ctx, "c", metav1.GetOptions{}))
		claim.Status.ReservedFor = []resourcev1.ResourceClaimConsumerReference{{Resource: "pods", Name: "p", UID: p.UID}}
		w.wantCode(422, failure(claims.UpdateStatus(ctx, claim, metav1.UpdateOptions{})))
		claim.Status.Allocation = &resourcev1.AllocationResult{}
		must(claims.UpdateStatus(ctx, claim, metav1.UpdateOptions{}))
		time.Sleep(time.Millisecond)
		w.check(must(claims.Get(ctx, "c", metav1.GetOptions{})).Status.Allocation != nil, "a claim in use was freed")
		w.must(w.step("delete: {kind: Pod, name: p}"))
		claim = must(claims.Get(ctx, "c", metav1.GetOptions{}))
		w.check(claim.Status.Allocation == nil && len(claim.Finalizers) == 0, "the claim: %+v", claim)
	})
}

func TestStartingStateIsLoadedAsWritten(t *testing.T) {
	const state = `
apiVersion: v1
kind: Pod
metadata: {name: p, namespace: team, creationTimestamp: "2030-01-01T00:00:00Z", deletionTimestamp: "2030-01-01T00:00:30Z"}
spec: {nodeName: n0, priorityClassName: gone, priority: 5, containers: [{name: c, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: q}
spec: {priorityClassName: listed-later, containers: [{name: c, image: app}]}
status: {nominatedNodeName: n0}
---
{apiVersion: v1, kind: Node, metadata: {name: n0}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: listed-later}, value: 9}`
	inWorld(t, state, func(w *world) {
		start := time.Now()
		time.Sleep(time.Minute)
		p, q := must(w.api.CoreV1().Pods("team").Get(ctx, "p", metav1.GetOptions{})), w.get("q")
		w.check(p.Status.Phase == v1.PodRunning && *p.Spec.Priority == 5 && p.DeletionTimestamp.Sub(start) == 30*time.Second, "p: %+v", p)
		w.check(q.Status.NominatedNodeName == "n0" && *q.Spec.Priority == 9, "q: %+v", q)
		err := w.Load(must(scenariofile.ParseManifests("", []byte("{apiVersion: v1, kind: Pod, metadata: {name: bare}}"))), "")
		w.check(err != nil && strings.HasPrefix(err.Error(), "pod bare: "), "a pod without containers gave %v", err)
	})
}
