package e2e

import (
	"fmt"
	"net/http"
	"reflect"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/dialect/reference"
	"github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/dialect/yunikorn"
	"github.com/schedshake/schedshake/internal/generate"
)

// generators stand for the targets. Native pod groups are missing: their API is alpha, and
// differs in each release.
var generators = []generate.Config{
	{Extras: []string{"probes", "volumes", "devices", "owners", "overheads"}},
	{Dialect: reference.Dialect{}.Additions()},
	{
		Extras: []string{"probes", "volumes", "devices"}, Resources: []v1.ResourceName{"example.com/widget"},
		PodLabels: []generate.Choice{{Key: "example.com/tier", Values: []string{"gold", ""}}},
	},
	{Dialect: volcano.Promises{DrawsConfig: true}.Additions()},
	{Dialect: yunikorn.Dialect{}.Additions()},
}

// generated plays scenarios on the simulated API, and makes each of their writes on the real
// one too. That must accept it, and then hold the same object.
func (s *suite) generated(t *testing.T) {
	writes := map[string]int{}
	for seed := range uint64(*scenarios) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			config := generators[seed%uint64(len(generators))]
			config.Steps = generate.AnyLength
			generated := generate.FromSeed(config, seed, generate.Either)
			c, real := s.newCluster(), s.realServer(t, runtime.ContentTypeJSON)
			m := mirror{real: real, ours: newServer(t, s.resources, nil, "", ""), writes: writes, done: c.Now().Revision}
			var h history.History
			check(t, c.Load(generated.Start, v1.DefaultSchedulerName))
			c.RecordWrites(&h)
			m.follow(scenario.Step{}, h.Writes)
			for _, step := range generated.Steps {
				if _, acts := step.Subject(); !acts {
					continue
				}
				if err := c.Apply(step); err != nil && manifestOf(step) != nil {
					m.tryRefused(*manifestOf(step), err)
				}
				c.RecordWrites(&h)
				m.follow(step, h.Writes)
			}
		})
	}
	t.Logf("writes by resource: %v", writes)
}

func manifestOf(step scenario.Step) *scenario.Manifest {
	if step.Create != nil {
		return step.Create
	}
	return step.Recreate
}

// mirror repeats writes on a real server.
type mirror struct {
	real, ours *server
	writes     map[string]int
	done       int
}

// portable returns an object without the fields that belong to one server.
func (m *mirror) portable(object scenario.Object) document {
	result := decodeJSON(m.real.t, encodeJSON(m.real.t, object))
	result["apiVersion"], result["kind"] = scenario.Manifest{Object: object}.Kind().ToAPIVersionAndKind()
	delete(metadataOf(result), "uid")
	delete(metadataOf(result), "resourceVersion")
	return result
}

func (m *mirror) text(object scenario.Object) string {
	return string(encodeJSON(m.real.t, m.portable(object)))
}

// tryRefused shows the real server an object that met a taken name, or lacked its
// namespace or its class.
func (m *mirror) tryRefused(manifest scenario.Manifest, cause error) {
	t, object := m.real.t, m.portable(manifest.Object)
	if apierrors.IsInvalid(cause) {
		t.Fatalf("the generator made an invalid object: %v", cause)
	}
	delete(metadataOf(object), "namespace")
	unstructured.RemoveNestedField(object, "spec", "priorityClassName")
	unstructured.RemoveNestedField(object, "globalDefault")
	plural, _ := meta.UnsafeGuessKindToResource(manifest.Kind())
	m.real.namespace = "default"
	r := request{verb: "POST", path: plural.Resource + "?dryRun=All", body: string(encodeJSON(t, object))}
	if a := m.real.send(r); !a.ok() && a.code != http.StatusConflict {
		t.Fatalf("%s: %s", r, a)
	}
	m.writes["dry runs"]++
}

func (m *mirror) follow(step scenario.Step, writes []history.Write) {
	for ; m.done < len(writes); m.done++ {
		write := writes[m.done]
		m.writes[write.Resource]++
		object := write.New
		if object == nil {
			object = write.Old
		}
		if m.real.namespace = object.GetNamespace(); m.real.namespace == "" {
			m.real.namespace = "default"
		}
		path := write.Resource + "/" + object.GetName()
		if result := m.repeat(step, write, path); result != nil {
			stored := &unstructured.Unstructured{Object: result}
			same(m.real.t, step.String(), m.ours.normal(withoutOwnerDefaults(m.portable(write.New))), m.real.normal(withoutOwnerDefaults(m.portable(stored))))
		}
	}
}

// withoutOwnerDefaults leaves of a workload's or a Service's spec the selector, which is all that scheduling reads. The
// simulated API gives the rest no defaults.
func withoutOwnerDefaults(object document) document {
	switch object["kind"] {
	case "Service", "ReplicaSet", "StatefulSet", "ReplicationController":
		object["spec"], _, _ = unstructured.NestedFieldNoCopy(object, "spec", "selector")
	}
	return object
}

// repeat returns the object that the real server then holds, or nil if there is none to compare.
func (m *mirror) repeat(step scenario.Step, write history.Write, path string) document {
	t, real := m.real.t, m.real
	switch {
	case write.Resource == "namespaces":
		// No controller could remove one, so each is reused.
		if write.New != nil {
			real.send(request{verb: "POST", path: path, body: "{}"})
			real.must("PUT", path, m.text(write.New))
		}
		return nil
	case write.Old == nil && manifestOf(step) != nil:
		return real.must("POST", path, m.text(manifestOf(step).Object))
	case write.Old == nil:
		return real.must("POST", path, m.text(write.New))
	case write.New == nil && write.Old.GetDeletionTimestamp() == nil:
		real.must("DELETE", path, "")
		return nil
	case write.New == nil:
		if len(write.Old.GetFinalizers()) > 0 {
			real.must("MERGE", path, "{metadata: {finalizers: null}}")
		}
		if a := real.send(request{verb: "GET", path: path}); a.code != http.StatusNotFound {
			t.Fatalf("%s: it is still there: %s", step, a)
		}
		return nil
	case !reflect.DeepEqual(write.Old.GetDeletionGracePeriodSeconds(), write.New.GetDeletionGracePeriodSeconds()):
		return real.must("DELETE", path, fmt.Sprintf("{gracePeriodSeconds: %d}", *write.New.GetDeletionGracePeriodSeconds()))
	case step.Bind != nil:
		real.must("POST", path+"/binding", "{target: {name: "+step.Bind.Node+"}}")
		return real.must("GET", path, "")
	}
	patch, err := jsonpatch.CreateMergePatch([]byte(m.text(write.Old)), []byte(m.text(write.New)))
	check(t, err)
	if _, ofStatus := decodeJSON(t, patch)["status"]; ofStatus {
		path += "/status"
	} else if step.Resize != nil {
		path += "/resize"
	}
	return real.must("MERGE", path, string(patch))
}
