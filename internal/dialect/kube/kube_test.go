package kube_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/dialect/kube"
	"github.com/schedshake/schedshake/internal/finding/known"
)

func TestKubePromisesWhatEveryProfileFilters(t *testing.T) {
	config, err := kube.ParseConfig("config.yaml", []byte(`
kind: KubeSchedulerConfiguration
clientConnection: {kubeconfig: /mine, qps: 7}
profiles:
- plugins:
    filter: {disabled: [{name: NodePorts}]}
    score: {disabled: [{name: "*"}]}
  pluginConfig: [{name: NodeResourcesFit, args: {ignoredResourceGroups: [example.com]}}]
- schedulerName: second
  plugins:
    multiPoint: {disabled: [{name: TaintToleration}, {name: NodeAffinity}], enabled: [{name: NodeAffinity, weight: 2}]}
`))
	if err != nil {
		t.Fatal(err)
	}
	p := kube.Info(config, "v1.35.0").Promises
	if p.Ports || p.Taints || !p.NodeAffinity || !p.Resources || !p.Volumes ||
		!slices.Equal(p.SchedulerNames, []string{"default-scheduler", "second"}) || !slices.Equal(p.IgnoredResources, []string{"example.com"}) {
		t.Errorf("got %+v", p)
	}
	if text, err := config.ConnectingTo("/private"); err != nil || strings.Contains(text, "/mine") || !strings.Contains(text, "kubeconfig: /private\n  qps: 7") {
		t.Errorf("got %v:\n%s", err, text)
	}
	if other, err := kube.ParseConfig("other.toml", []byte("[a]\nb = [")); err != nil || other.Text != "" {
		t.Errorf("a file of another kind gives %+v, %v", other, err)
	}
}

func TestOnlyKubeSchedulerIsExcusedItsKnownBugs(t *testing.T) {
	if own := kube.Info(kube.Config{}, ""); own.Known != "" {
		t.Error("a scheduler of somebody's own gets kube-scheduler's list")
	}
	outside, err := known.Parse("the binary's list", []byte(kube.Info(kube.Config{}, "v1.35.0").Known))
	if err != nil || len(outside) == 0 {
		t.Fatal(outside, err)
	}
	// The full list is in another module, which this one cannot embed from.
	full, err := known.Load("../../../targets/kube/known.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range outside {
		if !slices.ContainsFunc(full, func(e known.Entry) bool { return e.Reason == entry.Reason && e.Versions == entry.Versions }) {
			t.Errorf("targets/kube has no entry with the reason and versions of %q", entry.Signature)
		}
	}
}
