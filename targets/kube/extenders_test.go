package kube_test

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	extenderv1 "k8s.io/kube-scheduler/extender/v1"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/targets/kube"
)

// gpuExtender lets every node through, and binds to the one that choose makes of the scheduler's.
func gpuExtender(choose func(node string) string) target.Target {
	return kube.Scheduler(kube.ConfigFile("testdata/config-extender.yaml"), kube.Extender("http://extender.invalid:9000", func(_ context.Context, config *rest.Config) (http.Handler, error) {
		client, err := kubernetes.NewForConfig(config)
		mux := http.NewServeMux()
		mux.HandleFunc("/filter", func(w http.ResponseWriter, r *http.Request) {
			var args extenderv1.ExtenderArgs
			_ = json.NewDecoder(r.Body).Decode(&args)
			_ = json.NewEncoder(w).Encode(extenderv1.ExtenderFilterResult{NodeNames: args.NodeNames})
		})
		mux.HandleFunc("/bind", func(w http.ResponseWriter, r *http.Request) {
			var args extenderv1.ExtenderBindingArgs
			var result extenderv1.ExtenderBindingResult
			_ = json.NewDecoder(r.Body).Decode(&args)
			binding := &v1.Binding{ObjectMeta: metav1.ObjectMeta{Name: args.PodName, UID: args.PodUID}, Target: v1.ObjectReference{Name: choose(args.Node)}}
			if err := client.CoreV1().Pods(args.PodNamespace).Bind(r.Context(), binding, metav1.CreateOptions{}); err != nil {
				result.Error = err.Error()
			}
			_ = json.NewEncoder(w).Encode(result)
		})
		return mux, err
	}))
}

func obedient(node string) string { return node }

func TestAnExtenderMeetsFaultsAndItsBindsAreJudged(t *testing.T) {
	s, err := scenariofile.Parse("scenario", []byte(`
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {pods: 1}}}
  - {apiVersion: v1, kind: Node, metadata: {name: full}, status: {capacity: {pods: 0}}}
steps:
  - fail: {call: create extender1/filter}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec: {schedulerName: shared-gpu, containers: [{name: c, image: app, resources: {limits: {example.com/gpu-memory: 1}}}]}
`))
	if err != nil {
		t.Fatal(err)
	}
	for node, want := range map[string][]string{"n0": nil, "full": {"legal-placement: resources"}} {
		rules := slices.DeleteFunc(judge.All(), func(rule judge.Rule) bool { return want != nil && rule.Name != "legal-placement" })
		result, err := (&run.Runner{Target: gpuExtender(func(string) string { return node }), Rules: rules}).Run(s)
		if counts := result.Stats.Counts; err != nil || !slices.Equal(signatures(result), want) || counts["binds"] != 1 || counts["failed calls"] != 1 {
			t.Errorf("binding to %s: got %q with %v, %v", node, signatures(result), counts, err)
		}
	}
}

func TestAnObedientExtenderIsQuiet(t *testing.T) {
	harness.Check(t, gpuExtender(obedient), harness.WithResource("example.com/gpu-memory"), harness.WithScenarios(100, 1))
}
