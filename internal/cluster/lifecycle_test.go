package cluster_test

import (
	"context"
	"errors"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

func TestADeletedPodEndsBeforeItGoes(t *testing.T) {
	inWorld(t, oneNode, func(w *world) {
		must(w.create("p", func(p *v1.Pod) { p.Spec.NodeName, p.Finalizers = "n0", []string{"example.com/f"} }))
		time.Sleep(time.Millisecond)
		running := w.watch(metav1.ListOptions{FieldSelector: "status.phase!=Failed", ResourceVersion: w.get("p").ResourceVersion})
		w.must(w.pods.Delete(ctx, "p", metav1.DeleteOptions{}))
		w.wantEvents(running, "MODIFIED p DELETED p ")
		w.check(w.get("p").Status.Phase == v1.PodFailed, "the finalizer holds a pod that is %s", w.get("p").Status.Phase)
	})
}

func TestThePodsOfAMissingNodeAreCollected(t *testing.T) {
	const node = "{apiVersion: v1, kind: Node, metadata: {name: n0}}"
	for returns, left := range map[bool]int{false: 0, true: 1} {
		inWorld(t, oneNode, func(w *world) {
			must(w.create("p", func(p *v1.Pod) { p.Spec.NodeName = "n0" }))
			w.must(w.step("delete: {kind: Node, name: n0}"))
			time.Sleep(30 * time.Second)
			w.check(w.get("p") != nil && w.Idle() && w.Collecting() > 0, "the quarantine holds up a settle, or is not counted")
			if returns {
				w.must(w.step("create: " + node))
			}
			time.Sleep(30 * time.Second)
			got := len(must(w.pods.List(ctx, metav1.ListOptions{})).Items)
			w.check(got == left && w.Collecting() == 0, "%d pods are left, want %d", got, left)
		})
	}
}

func TestAPodsTemplatesBecomeClaimsThatGoWithIt(t *testing.T) {
	const state = `
{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: disk, metadata: {name: usual, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: t}, spec: {spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu}}]}}}}
---
apiVersion: v1
kind: Pod
metadata: {name: p}
spec:
  containers: [{name: c, image: app}]
  resourceClaims: [{name: card, resourceClaimTemplateName: t}]
  volumes: [{name: scratch, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]`
	inWorld(t, state, func(w *world) {
		time.Sleep(time.Millisecond)
		devices, volumes, pod := w.api.ResourceV1().ResourceClaims("default"), w.api.CoreV1().PersistentVolumeClaims("default"), w.get("p")
		device := must(devices.Get(ctx, *pod.Status.ResourceClaimStatuses[0].ResourceClaimName, metav1.GetOptions{}))
		volume := must(volumes.Get(ctx, "p-scratch", metav1.GetOptions{}))
		w.check(metav1.IsControlledBy(device, pod) && device.Spec.Devices.Requests[0].Exactly.Count == 1, "the device claim: %+v", device)
		w.check(metav1.IsControlledBy(volume, pod) && volume.Status.Phase == v1.ClaimBound, "the volume claim: %+v", volume)
		w.must(w.step("delete: {kind: Pod, name: p}"))
		time.Sleep(time.Millisecond)
		w.wantCode(404, failure(devices.Get(ctx, device.Name, metav1.GetOptions{})))
		w.wantCode(404, failure(volumes.Get(ctx, volume.Name, metav1.GetOptions{})))
	})
}

func TestGatesDecideWhatAPodMayHold(t *testing.T) {
	compares := func(value string) func(*v1.Pod) {
		return func(p *v1.Pod) {
			p.Spec.Tolerations = []v1.Toleration{{Key: "sla", Operator: v1.TolerationOpGt, Value: value}}
		}
	}
	ownRequests := func(p *v1.Pod) {
		p.Spec.Resources = &v1.ResourceRequirements{Requests: v1.ResourceList{"cpu": resource.MustParse("9")}}
	}
	inWorld(t, oneNode, func(w *world) {
		w.wantCode(422, failure(w.create("a", compares("900"))))
		w.check(must(w.create("b", ownRequests)).Spec.Resources != nil, "pod-level requests were dropped")
		w.UseGates(history.Gates{"TaintTolerationComparisonOperators": true, "PodLevelResources": false})
		w.must(failure(w.create("c", compares("900"))))
		w.wantCode(422, failure(w.create("d", compares("0900"))))
		w.check(must(w.create("e", ownRequests)).Spec.Resources == nil, "pod-level requests were kept")
	})
}

func TestAGateDecidesWhetherADeviceKeepsItsTaints(t *testing.T) {
	inWorld(t, oneNode, func(w *world) {
		for name, on := range map[string]bool{"on": true, "off": false} {
			w.UseGates(history.Gates{"DRADeviceTaints": on})
			slice := &resourcev1.ResourceSlice{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: resourcev1.ResourceSliceSpec{
				Driver: "example.com", NodeName: ptr.To("n0"), Pool: resourcev1.ResourcePool{Name: name, ResourceSliceCount: 1},
				Devices: []resourcev1.Device{{Name: "d", Taints: []resourcev1.DeviceTaint{{Key: "t", Effect: resourcev1.DeviceTaintEffectNoSchedule}}}},
			}}
			kept := must(w.api.ResourceV1().ResourceSlices().Create(ctx, slice, metav1.CreateOptions{})).Spec.Devices[0].Taints
			w.check(len(kept) > 0 == on, "with the gate %s, the taints are %v", name, kept)
		}
	})
}

func TestTheTypedClientIsWhole(t *testing.T) {
	inWorld(t, oneNode, func(w *world) {
		w.check(must(w.api.Discovery().ServerVersion()).Major == "1", "discovery names another version")
		var nodes v1.NodeList
		w.must(w.api.CoreV1().RESTClient().Get().Resource("nodes").Do(ctx).Into(&nodes))
		w.check(len(nodes.Items) == 1, "the REST client lists %d nodes", len(nodes.Items))

		ended, cancel := context.WithCancel(ctx)
		watching := must(w.pods.Watch(ended, metav1.ListOptions{}))
		cancel()
		_, open := <-watching.ResultChan()
		w.check(!open, "a watch outlives its context")
		for _, err := range []error{
			failure(w.api.CoreV1().Nodes().Get(ended, "n0", metav1.GetOptions{})),
			failure(w.api.CoordinationV1().Leases("default").List(ended, metav1.ListOptions{})),
		} {
			w.check(errors.Is(err, context.Canceled), "with an ended context: %v", err)
		}

		for point, exists := range map[string]bool{"before delete pods": true, "after delete pods": false} {
			_, _ = w.create("p")
			w.atPoint = func(at, _ string) {
				if at == point {
					time.Sleep(2 * time.Second)
				}
			}
			brief, cancel := context.WithTimeout(ctx, time.Second)
			err := w.pods.Delete(brief, "p", metav1.DeleteOptions{})
			cancel()
			w.check(errors.Is(err, context.DeadlineExceeded) && exists == (failure(w.pods.Get(ctx, "p", metav1.GetOptions{})) == nil), "held %s: %v", point, err)
		}
	})
}
