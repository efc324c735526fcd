package volcano_test

import (
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
)

const volcanoStart = `
{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: top}}
---
{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: leaf}, spec: {parent: top}}
---
{apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {scheduling.volcano.sh/queue-name: leaf}}, spec: {containers: [{name: c, image: app}]}}
`

func TestVolcanosControllersKeepQueuesAndGroups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		info := must(volcano.Info(""))
		c := cluster.New(func(string, string) {})
		c.Define(must(cluster.NewAPI(must(scenariofile.ParseCRDs("", []byte(info.CRDs))), "")))
		c.UseDialect(info.Promises.Dialect)
		if err := c.Load(must(scenariofile.ParseManifests("start", []byte(volcanoStart))), "volcano"); err != nil {
			t.Fatal(err)
		}
		step := func(text string) {
			if err := c.Apply(must(scenariofile.Parse("step", []byte("version: 1\nsteps:\n- "+text))).Steps[0]); err != nil {
				t.Fatal(err)
			}
		}
		// expect takes the states of the queues, and the queue of the only group.
		expect := func(top, leaf, groupIn string) {
			t.Helper()
			time.Sleep(time.Second)
			var h history.History
			c.RecordWrites(&h)
			got := map[string]string{}
			for _, write := range h.Writes {
				switch object, _ := write.New.(*unstructured.Unstructured); {
				case write.Resource == "queues":
					got[object.GetName()], _, _ = unstructured.NestedString(object.Object, "status", "state")
				case write.Resource == "podgroups" && object != nil:
					got["group"], _, _ = unstructured.NestedString(object.Object, "spec", "queue")
				case write.Resource == "podgroups":
					got["group"] = ""
				}
			}
			if got["top"] != top || got["leaf"] != leaf || got["group"] != groupIn {
				t.Errorf("got %v, want %s, %s and %q", got, top, leaf, groupIn)
			}
		}
		command := func(state string) {
			step("update: {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, name: top, patch: {status: {state: " + state + "}}}")
		}
		expect("Open", "Open", "leaf")
		command("Closing")
		expect("Closed", "Closing", "leaf")
		step("delete: {kind: Pod, name: p}")
		expect("Closed", "Closed", "")
		command("Open")
		expect("Open", "Open", "")
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
