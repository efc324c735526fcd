package kube

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
)

// script is which pods the user's plugins refused or delayed in one run. Played back, it is correct
// whatever they were: each refusal follows from the pod, the nodes and their pods alone, and each delay and
// each run of errors ends soon.
type script struct {
	mu sync.Mutex
	// verdicts holds the first answer to each question, and to each without its cluster.
	verdicts map[question]*verdict
	// mishaps holds the delay and the error of each call for a pod, and played how many have been used.
	mishaps map[question][]verdict
	played  map[question]int
	// waiting holds the verdicts of Wait that are under way, by pod.
	waiting map[string][]*verdict
}

// question is one call of a plugin, by all that a stateless one can see.
type question struct {
	plugin, point, name, pod, node string
	cluster                        clusterDigest
}

type verdict struct {
	code  fwk.Code
	nodes sets.Set[string]
	at    time.Time
	took  time.Duration
	// waited and allowed say how a verdict of Wait ended.
	waited  time.Duration
	allowed bool
}

// A plugin that holds a pod up for longer, or fails more often, is at fault itself.
const (
	longestDelay = time.Minute
	mostErrors   = 3
)

func newScript() *script {
	return &script{verdicts: map[question]*verdict{}, mishaps: map[question][]verdict{}, waiting: map[string][]*verdict{}}
}

func (s *script) rewind() { s.played = map[question]int{} }

func verdictOf(status *fwk.Status, start time.Time) verdict {
	return verdict{code: status.Code(), at: time.Now(), took: min(time.Since(start), longestDelay), waited: longestDelay}
}

const standInReason = "a stand-in says so"

func (v verdict) status() *fwk.Status {
	if v.code == fwk.Skip {
		// What the plugin skipped, it allowed.
		v.code = fwk.Success
	}
	return fwk.NewStatus(v.code, standInReason)
}

const clusterKey fwk.StateKey = "schedshake.io/cluster"

type clusterDigest uint64

func (d clusterDigest) Clone() fwk.StateData { return d }

// survey notes what a scheduling cycle can see of the cluster.
func (s *script) survey(state fwk.CycleState, snapshot fwk.SharedLister) {
	if s == nil {
		return
	}
	nodes, _ := snapshot.NodeInfos().List() // A snapshot cannot fail.
	var digest clusterDigest
	for _, node := range nodes {
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(describeNode(node)))
		digest += clusterDigest(hash.Sum64())
	}
	state.Write(clusterKey, digest)
}

// describePod leaves out UIDs and resource versions, which differ from run to run.
func describePod(pod *v1.Pod) string {
	return fmt.Sprint(pod.Namespace, "/", pod.Name, pod.Generation, pod.Labels, pod.Annotations)
}

func describeNode(info fwk.NodeInfo) string {
	var pods []string
	for _, pod := range info.GetPods() {
		pods = append(pods, describePod(pod.GetPod()))
	}
	slices.Sort(pods)
	node := info.Node()
	return fmt.Sprint(node.Name, node.Labels, node.Annotations, info.GetAllocatable().GetMilliCPU(), info.GetAllocatable().GetMemory(), strings.Join(pods, " "))
}

func ask(plugin, point string, state fwk.CycleState, pod *v1.Pod, node string) question {
	q := question{plugin: plugin, point: point, name: pod.Namespace + "/" + pod.Name, pod: describePod(pod), node: node}
	if state != nil {
		digest, _ := state.Read(clusterKey) // Without one, it is 0.
		q.cluster, _ = digest.(clusterDigest)
	}
	return q
}

func (q question) anyCluster() question {
	q.cluster = 0
	return q
}

func (q question) call() question { return question{plugin: q.plugin, point: q.point, name: q.name} }

func (s *script) note(q question, given verdict) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mishaps[q.call()] = append(s.mishaps[q.call()], given)
	for _, key := range []question{q, q.anyCluster()} {
		if s.verdicts[key] == nil && given.code != fwk.Error {
			s.verdicts[key] = &given
		}
	}
	if given.code == fwk.Wait {
		s.waiting[q.name] = append(s.waiting[q.name], &given)
	}
}

func (s *script) endWait(pod *v1.Pod, status *fwk.Status) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	name := pod.Namespace + "/" + pod.Name
	for _, wait := range s.waiting[name] {
		wait.waited, wait.allowed = min(time.Since(wait.at), longestDelay), status.IsSuccess()
	}
	delete(s.waiting, name)
}

// answer takes as long as the plugin did, and returns its verdict. A question that it never had gets a yes.
func (s *script) answer(q question) verdict {
	s.mu.Lock()
	var mishap, given verdict
	calls, n := s.mishaps[q.call()], s.played[q.call()]
	if s.played[q.call()]++; n < len(calls) {
		mishap = calls[n]
	}
	errors := len(slices.DeleteFunc(slices.Clone(calls[:min(n, len(calls))]), func(v verdict) bool { return v.code != fwk.Error }))
	if found := cmp.Or(s.verdicts[q], s.verdicts[q.anyCluster()]); mishap.code == fwk.Error && errors < mostErrors {
		given = mishap
	} else if found != nil {
		given = *found
	}
	s.mu.Unlock()
	if mishap.took > 0 && q.point != "PreEnqueue" {
		// The queue holds its lock in PreEnqueue.
		time.Sleep(mishap.took)
	}
	return given
}

// at lists the plugins that were called at an extension point.
func (s *script) at(point string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	plugins := sets.New[string]()
	for q := range maps.Keys(s.mishaps) {
		if q.point == point {
			plugins.Insert(q.plugin)
		}
	}
	return sets.List(plugins)
}
