package cluster_test

import (
	"encoding/json"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
)

// testAPI has Pool, with a status subresource, and Team, without.
var testAPI = must(cluster.NewAPI(must(scenariofile.ParseCRDs("crds", []byte(must(scenariofile.ReadCRDs("testdata/crds.yaml"))))), "1.36"))

func (w *world) custom(version, resource string) dynamic.NamespaceableResourceInterface {
	return must(dynamic.NewForConfig(w.client.Config())).Resource(schema.GroupVersionResource{Group: "example.com", Version: version, Resource: resource})
}

func (w *world) wantContent(object *unstructured.Unstructured, generation int64, want string) {
	w.Helper()
	got := string(must(json.Marshal([]any{object.Object["spec"], object.Object["status"]})))
	w.check(got == want && object.GetGeneration() == generation, "got %s at generation %d, want %s at %d", got, object.GetGeneration(), want, generation)
}

func TestCustomResourceWithStatus(t *testing.T) {
	inWorld(t, "", func(w *world) {
		w.must(w.step("create: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, namespace: wrong}, spec: {typo: 1}, status: {state: Open}}"))
		pools := w.custom("v1", "poolz")
		pool := must(pools.Get(ctx, "a", metav1.GetOptions{}))
		w.wantContent(pool, 1, `[{"weight":1},null]`)
		pool.Object["spec"], pool.Object["status"] = map[string]any{"weight": int64(2)}, map[string]any{"state": "Open"}
		w.wantContent(must(pools.UpdateStatus(ctx, pool, metav1.UpdateOptions{})), 1, `[{"weight":1},{"state":"Open"}]`)
		w.must(w.step("update: {kind: Pool, name: a, patch: {spec: {weight: 3}, status: {state: Closed}}}"))
		old := must(w.custom("v1beta1", "poolz").List(ctx, metav1.ListOptions{})).Items[0]
		w.wantContent(&old, 2, `[{"weight":3},{"state":"Closed"}]`)
		w.check(old.GetAPIVersion() == "example.com/v1beta1", "got %s", old.GetAPIVersion())
		w.check(must(w.custom("v1beta1", "poolz").Update(ctx, &old, metav1.UpdateOptions{})).GetResourceVersion() == old.GetResourceVersion(), "an idle write made a version")
		err := w.step("update: {kind: Pool, name: a, patch: {spec: {weight: 0}}}")
		w.check(err != nil && strings.Contains(err.Error(), "spec.weight"), "got %v", err)
		w.wantCode(415, failure(pools.Patch(ctx, "a", types.StrategicMergePatchType, []byte("{}"), metav1.PatchOptions{})))
	})
}

func TestCustomResourceWithoutStatus(t *testing.T) {
	inWorld(t, "{apiVersion: example.com/v1, kind: Team, metadata: {name: a}, spec: {}, status: {phase: Pending}}", func(w *world) {
		teams := w.custom("v1", "teams").Namespace("default")
		team := must(teams.Get(ctx, "a", metav1.GetOptions{}))
		w.wantContent(team, 1, `[{"pool":"default"},{"phase":"Pending"}]`)
		team.Object["status"] = map[string]any{"phase": "Running"}
		w.wantCode(404, failure(teams.UpdateStatus(ctx, team, metav1.UpdateOptions{})))
		w.wantContent(must(teams.Update(ctx, team, metav1.UpdateOptions{})), 2, `[{"pool":"default"},{"phase":"Running"}]`)
	})
}
