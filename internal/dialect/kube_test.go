package dialect_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/dialect"
	"github.com/schedshake/schedshake/internal/known"
)

func TestKubePromisesWhatEveryProfileFilters(t *testing.T) {
	config, err := dialect.ParseKubeConfig("config.yaml", []byte(`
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
	p := dialect.Kube(config, "v1.35.0").Promises
	if p.Ports || p.Taints || !p.NodeAffinity || !p.Resources || !p.Volumes ||
		!slices.Equal(p.SchedulerNames, []string{"default-scheduler", "second"}) || !slices.Equal(p.IgnoredResources, []string{"example.com"}) {
		t.Errorf("got %+v", p)
	}
	if text, err := config.ConnectingTo("/private"); err != nil || strings.Contains(text, "/mine") || !strings.Contains(text, "kubeconfig: /private\n  qps: 7") {
		t.Errorf("got %v:\n%s", err, text)
	}
	if other, err := dialect.ParseKubeConfig("other.toml", []byte("[a]\nb = [")); err != nil || other.Text != "" {
		t.Errorf("a file of another kind gives %+v, %v", other, err)
	}
}

func TestOnlyKubeSchedulerIsExcusedItsKnownBugs(t *testing.T) {
	if own := dialect.Kube(dialect.KubeConfig{}, ""); own.Known != "" {
		t.Error("a scheduler of somebody's own gets kube-scheduler's list")
	}
	outside, err := known.Parse("the binary's list", []byte(dialect.Kube(dialect.KubeConfig{}, "v1.35.0").Known))
	if err != nil || len(outside) == 0 {
		t.Fatal(outside, err)
	}
	// The full list is in another module, which this one cannot embed from.
	full, err := known.Load("../../targets/kube/known.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range outside {
		if !slices.ContainsFunc(full, func(e known.Entry) bool { return e.Reason == entry.Reason && e.Versions == entry.Versions }) {
			t.Errorf("targets/kube has no entry with the reason and versions of %q", entry.Signature)
		}
	}
}
