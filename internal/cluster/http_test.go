package cluster_test

import (
	"context"
	"maps"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/cluster"
)

// overHTTP runs a test once for each encoding, with the world's clients on the HTTP front.
func overHTTP(t *testing.T, start string, test func(*world)) {
	for _, contentType := range []string{runtime.ContentTypeJSON, runtime.ContentTypeProtobuf} {
		t.Run(contentType, func(t *testing.T) {
			inWorld(t, start, func(w *world) {
				config := w.client.Config()
				config.ContentType = contentType
				w.api = must(kubernetes.NewForConfig(config))
				w.pods = w.api.CoreV1().Pods("default")
				test(w)
			})
		})
	}
}

func TestHTTPServesEachVerb(t *testing.T) {
	overHTTP(t, oneNode, func(w *world) {
		watching := w.watch(metav1.ListOptions{FieldSelector: "spec.nodeName="})
		pod := must(w.create("p"))
		pod.Labels = map[string]string{"a": "1"}
		must(w.pods.Update(ctx, pod, metav1.UpdateOptions{}))
		w.wantCode(409, failure(w.pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})))
		must(w.pods.Patch(ctx, "p", types.StrategicMergePatchType, []byte(`{"status":{"nominatedNodeName":"n0"}}`), metav1.PatchOptions{}, "status"))
		must(w.pods.Patch(ctx, "p", types.JSONPatchType, []byte(`[{"op":"add","path":"/metadata/labels/b","value":"2"}]`), metav1.PatchOptions{}))
		w.must(w.bind("p", "n0"))
		w.wantEvents(watching, "ADDED p MODIFIED p MODIFIED p MODIFIED p DELETED p ")
		listed := must(w.pods.List(ctx, metav1.ListOptions{LabelSelector: "a=1,b=2"})).Items
		w.check(len(listed) == 1 && listed[0].Status.Phase == v1.PodRunning, "listed %v", listed)
		partial := must(must(metadata.NewForConfig(w.client.Config())).Resource(v1.SchemeGroupVersion.WithResource("pods")).List(ctx, metav1.ListOptions{}))
		w.check(len(partial.Items) == 1 && partial.Items[0].UID == pod.UID, "listed %v", partial)
		w.wantCode(409, w.pods.Delete(ctx, "p", *metav1.NewPreconditionDeleteOptions("other")))
		w.must(w.pods.DeleteCollection(ctx, *metav1.NewDeleteOptions(0), metav1.ListOptions{}))
		w.wantCode(404, failure(w.pods.Get(ctx, "p", metav1.GetOptions{})))
		w.check(len(w.Unserved()) == 0, "unserved: %v", w.Unserved())
	})
}

func TestHTTPInformerRelistsAfterABreak(t *testing.T) {
	overHTTP(t, oneNode, func(w *world) {
		must(w.create("before"))
		var points []string
		w.atPoint = func(point, _ string) { points = append(points, point) }
		running, stop := context.WithCancel(ctx)
		factory := informers.NewSharedInformerFactory(w.api, 0)
		store := factory.Core().V1().Pods().Informer().GetStore()
		factory.Start(running.Done())
		defer factory.Shutdown()
		defer stop()
		time.Sleep(time.Millisecond)
		w.check(len(store.List()) == 1, "it holds %v", store.ListKeys())
		w.must(w.step("break: {resource: pods}"))
		w.must(w.step("delete: {kind: Pod, name: before}"))
		time.Sleep(time.Second)
		w.check(len(store.List()) == 1 && !w.Idle(), "the watch is back too soon")
		time.Sleep(time.Second)
		var h history.History
		w.Record(&h)
		w.check(len(store.List()) == 0 && w.Idle() && len(h.Relists) == 1, "it holds %v after %v", store.ListKeys(), h.Relists)
		w.check(h.Delivered == 0, "%d objects count as checked for changes, which cannot be seen", h.Delivered)
		w.check(slices.Equal(points, []string{"before list pods", "after list pods", "before list pods", "after list pods"}), "points: %v", points)
	})
}

func TestHTTPMeetsFaults(t *testing.T) {
	overHTTP(t, oneNode, func(w *world) {
		must(w.create("p"))
		w.must(w.step("fail: {call: create pods/binding, after: true, code: 504}"))
		w.wantCode(504, w.bind("p", "n0"))
		w.check(w.get("p").Spec.NodeName == "n0", "the bind had no effect")
		w.client.Revoke()
		w.check(failure(w.create("q")) != nil, "a dead process created a pod")
	})
}

func TestHTTPNamesWhatItCannotServe(t *testing.T) {
	const budget = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}}"
	overHTTP(t, budget, func(w *world) {
		list := func(group, version, resource string) error {
			gvr := schema.GroupVersionResource{Group: group, Version: version, Resource: resource}
			result, err := must(dynamic.NewForConfig(w.client.Config())).Resource(gvr).List(ctx, metav1.ListOptions{})
			w.check(err != nil || len(result.Items) == 0, "%v is not empty", gvr)
			return err
		}
		w.must(list("resource.k8s.io", "v1alpha2", "resourceclaims"))
		w.must(list("storage.k8s.io", "v1beta1", "csistoragecapacities"))
		w.must(list("policy", "v1beta1", "poddisruptionbudgets"))
		w.must(w.api.CoreV1().RESTClient().Get().AbsPath("/apis/resource.k8s.io/v1alpha2/podschedulingcontexts").Do(ctx).Into(&v1.PodList{}))
		w.wantCode(404, list("example.org", "v1", "things"))
		w.wantCode(404, failure(w.pods.Get(ctx, "missing", metav1.GetOptions{})))
		w.wantCode(415, failure(w.pods.Patch(ctx, "p", types.ApplyPatchType, []byte("{}"), metav1.PatchOptions{})))
		w.wantCode(400, failure(w.pods.List(ctx, metav1.ListOptions{FieldSelector: "status.podIP=1"})))
		w.wantCode(400, w.client.Clientset().CoreV1().Pods("default").Delete(ctx, "p", metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}}))
		want := map[string]int{
			"GET /apis/policy/v1beta1/poddisruptionbudgets (no conversion of the objects of another version)": 1,
			"GET /apis/example.org/v1/things (no such resource)":                                              1,
			"PATCH /api/v1/namespaces/default/pods/p (no server-side apply)":                                  1,
			"GET /api/v1/namespaces/default/pods (no field selector status.podIP)":                            1,
			"delete pods (no dry runs)": 1,
		}
		w.check(maps.Equal(w.Unserved(), want), "unserved: %v", w.Unserved())
	})
}

func TestDiscovery(t *testing.T) {
	overHTTP(t, "", func(w *world) {
		w.check(must(w.api.Discovery().ServerVersion()).GitVersion == "v1.36.0", "wrong version")
		mapper := restmapper.NewDiscoveryRESTMapper(must(restmapper.GetAPIGroupResources(w.api.Discovery())))
		for kind, want := range map[string]string{
			"Pod": "pods namespace", "Node": "nodes root", "CSIStorageCapacity.storage.k8s.io": "csistoragecapacities namespace",
			"Pool.example.com": "poolz root", "Team.example.com": "teams namespace",
		} {
			mapping := must(mapper.RESTMapping(schema.ParseGroupKind(kind)))
			w.check(mapping.Resource.Resource+" "+string(mapping.Scope.Name()) == want, "%s maps to %v", kind, mapping)
		}
	})
}

func TestHandlerEndsTheWatchOfAClientThatHasGone(t *testing.T) {
	c := cluster.New(func(string, string) {})
	server := httptest.NewServer(c.Connect().Handler())
	config := &rest.Config{Host: server.URL, Transport: server.Client().Transport}
	configMaps := must(kubernetes.NewForConfig(config)).CoreV1().ConfigMaps("default")
	watching := must(configMaps.Watch(ctx, metav1.ListOptions{}))
	must(configMaps.Create(ctx, &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "first"}}, metav1.CreateOptions{}))
	if event := <-watching.ResultChan(); event.Type != watch.Added {
		t.Errorf("got %v", event)
	}
	for range 20 {
		must(configMaps.Create(ctx, &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "unread"}, Data: map[string]string{"a": strings.Repeat("x", 500_000)}}, metav1.CreateOptions{}))
	}
	watching.Stop()
	server.Close() // It waits for the handler.
	for !c.Idle() {
		time.Sleep(time.Millisecond)
	}
}
