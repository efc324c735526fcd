package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
)

var (
	sequences = flag.Int("sequences", 6, "how many random sequences of requests TestConformance sends")
	scenarios = flag.Int("scenarios", 40, "how many generated scenarios TestConformance plays")
)

// suite compares the simulated API with a real one. Neither has controllers or a kubelet.
type suite struct {
	api       *cluster.API
	real      *rest.Config
	resources catalogue
	// namespaces counts those in use. No controller could empty a deleted one.
	namespaces int
}

var encodings = []string{runtime.ContentTypeJSON, runtime.ContentTypeProtobuf}

func TestConformance(t *testing.T) {
	s := newSuite(t)
	t.Run("discovery", s.discovery)
	t.Run("table", func(t *testing.T) {
		for _, c := range parseTable(t, "e2e/testdata/conformance.txt") {
			for _, encoding := range encodings {
				t.Run(c.name+" in "+encoding[strings.LastIndexAny(encoding, "./")+1:], func(t *testing.T) { s.pair(t, encoding).play(c.requests) })
			}
		}
	})
	t.Run("expired watch", s.expiredWatch)
	t.Run("stalled watch", s.stalledWatch)
	t.Run("starting state", s.startingState)
	t.Run("random", s.random)
	t.Run("generated", s.generated)
}

func newSuite(t *testing.T) *suite {
	// The two plugins add what only controllers that we do not play would use. The gate is
	// on from 1.35, the oldest release that the store copies. On an old etcd the watch cache
	// cannot start a watch from the present, so the kinds that are watched so go without it.
	p := startPlane(t, "--disable-admission-plugins=ServiceAccount,StorageObjectInUseProtection",
		"--watch-cache-sizes=pods#0,poolz.example.com#0", "--feature-gates=ClearingNominatedNodeNameAfterBinding=true")
	withQueues, err := volcano.Info("")
	check(t, err)
	text := read(t, "internal/cluster/testdata/crds.yaml") + "\n---\n" + withQueues.CRDs
	crds, err := scenariofile.ParseCRDs("the CRDs", []byte(text))
	check(t, err)
	path := write(t, p.dir, "crds.yaml", text)
	p.kubectl(t, "create", "--validate=false", "--filename", path)
	p.kubectl(t, "wait", "--for=condition=Established", "--timeout=5m", "--filename", path)

	s := &suite{}
	s.api, err = cluster.NewAPI(crds, "")
	check(t, err)
	s.real, err = clientcmd.BuildConfigFromFlags("", p.kubeconfig)
	check(t, err)
	s.real.QPS = -1
	s.resources = discover(t, s.newCluster().Connect().Config())
	return s
}

func (s *suite) newCluster() *cluster.Cluster {
	c := cluster.New(func(string, string) {})
	c.Define(s.api)
	c.Close()
	return c
}

// pair is both servers, with a new namespace on each.
type pair struct {
	t          *testing.T
	cluster    *cluster.Cluster
	ours, real *server
}

func (s *suite) realServer(t *testing.T, encoding string) *server {
	client, err := rest.HTTPClientFor(s.real)
	check(t, err)
	real := newServer(t, s.resources, client, s.real.Host, encoding)
	real.cachesClasses = true
	t.Cleanup(real.removeCreated)
	return real
}

func (s *suite) pair(t *testing.T, encoding string) pair {
	p := pair{t: t, cluster: s.newCluster(), real: s.realServer(t, encoding)}
	front := httptest.NewServer(p.cluster.Connect().Handler())
	t.Cleanup(front.Close)
	p.ours = newServer(t, s.resources, front.Client(), front.URL, encoding)
	s.namespaces++
	for _, side := range p.sides() {
		side.namespace = fmt.Sprint("case-", s.namespaces)
		side.must("POST", "namespaces/"+side.namespace, "{}")
	}
	return p
}

func (p pair) sides() []*server { return []*server{p.ours, p.real} }

// play sends each request to both servers and compares the answers, and then the events
// of each resource in which it created something. It returns the codes.
func (p pair) play(requests []request) (codes []int) {
	p.t.Helper()
	var sent []string
	var watches [][2]*watch
	watched, comparable := map[string]bool{}, true
	for _, r := range requests {
		if resource := r.resource(); r.verb == "POST" && !watched[resource] && resource != "namespaces" && resource != "" {
			watched[resource] = true
			watches = append(watches, [2]*watch{p.ours.watchFromNow(resource), p.real.watchFromNow(resource)})
		}
		ours, real := p.ours.send(r), p.real.send(r)
		codes, sent = append(codes, real.code), append(sent, fmt.Sprint(real.code, " ", r))
		switch {
		case r.code != 0 && (ours.code != r.code || real.code != r.code && real.code != r.realCode):
			p.t.Errorf("%s: want %d\nours: %s\nreal: %s", r, r.code, ours, real)
		case r.realCode != 0:
			comparable = false
		case ours.code != real.code:
			p.t.Errorf("%s:\nours: %s\nreal: %s", r, ours, real)
		case ours.watch != nil:
			watches = append(watches, [2]*watch{ours.watch, real.watch})
		case real.body == nil:
			// It refuses an unknown path in plain text.
		case r.verb == "DELETE" && r.resource() != "pods" && real.code == http.StatusOK:
			// For some kinds a real server answers with a Status instead. No client reads either.
		default:
			same(p.t, r.String(), p.ours.normal(ours.body), p.real.normal(real.body))
		}
		if p.t.Failed() && r.code == 0 {
			p.t.Fatalf("as a case for the table:\n%s", strings.Join(sent, "\n"))
		}
	}
	if !comparable || p.t.Failed() {
		return codes
	}
	// A last object shows that no more events will come.
	ended := map[string]bool{}
	for _, w := range watches {
		resource := w[0].resource
		if _, known := ended[resource]; !known {
			ended[resource] = p.ours.createLast(resource) && p.real.createLast(resource)
		}
		if ended[resource] {
			same(p.t, "the events of "+w[0].path, p.ours.normal(w[0].untilLast()), p.real.normal(w[1].untilLast()))
		}
	}
	return codes
}

// startingState loads a real server's objects, in states that no create gives them.
func (s *suite) startingState(t *testing.T) {
	p := s.pair(t, runtime.ContentTypeJSON)
	for _, r := range parseTable(t, "e2e/testdata/conformance-state.txt")[0].requests {
		p.real.must(r.verb, r.path, r.body)
	}
	var manifests []scenario.Manifest
	// Pods come before their class, as in kubectl's output.
	for _, resource := range []string{"pods", "nodes", "priorityclasses"} {
		for _, item := range p.real.must("GET", resource, "")["items"].([]any) {
			loaded, err := scenariofile.ParseManifests(resource, encodeJSON(t, s.resources[resource].labelled(item.(document))))
			check(t, err)
			manifests = append(manifests, loaded...)
		}
	}
	check(t, p.cluster.Load(manifests, "default-scheduler"))
	for _, resource := range []string{"pods", "nodes", "priorityclasses"} {
		same(t, resource, p.ours.normal(p.ours.must("GET", resource, "")), p.real.normal(p.real.must("GET", resource, "")))
	}
}
