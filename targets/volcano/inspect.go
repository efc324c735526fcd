package volcano

import (
	"maps"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"volcano.sh/volcano/pkg/scheduler/api"

	"github.com/schedshake/schedshake/harness/history"
)

// Inspect shows the cache. Volcano has no queue of pods: each session tries the pending tasks of every job.
func (in *instance) Inspect() (state history.State) {
	in.cache.Lock()
	defer in.cache.Unlock()
	for _, node := range inOrder(in.cache.Nodes) {
		cached := history.CachedNode{Name: node.Name, Node: node.Node}
		for _, task := range inOrder(node.Tasks) {
			cached.Pods = append(cached.Pods, history.CachedPod{Pod: task.Pod, Assumed: task.Status == api.Binding})
		}
		if node.Node != nil {
			cached.Requested = amountsOf(node.Used)
		}
		// An entry that only pods have named stays until a node of that name comes and goes. No session sees it.
		if node.Node != nil || len(cached.Pods) > 0 {
			state.Nodes = append(state.Nodes, cached)
		}
	}
	for _, job := range inOrder(in.cache.Jobs) {
		for _, task := range inOrder(job.TaskStatusIndex[api.Pending]) {
			entry := history.QueuedPod{Pod: task.Pod, Place: history.Unschedulable}
			if task.SchGated {
				entry.Place = history.Gated
			}
			state.Queued = append(state.Queued, entry)
		}
	}
	return state
}

func inOrder[K ~string, V any](byName map[K]V) (values []V) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		values = append(values, byName[name])
	}
	return values
}

// amountsOf leaves out what Volcano counts by other means than a pod's requests.
func amountsOf(r *api.Resource) v1.ResourceList {
	whole := func(amount float64) int64 { return int64(math.Round(amount)) }
	list := v1.ResourceList{
		v1.ResourceCPU:    *resource.NewMilliQuantity(whole(r.MilliCPU), resource.DecimalSI),
		v1.ResourceMemory: *resource.NewQuantity(whole(r.Memory), resource.BinarySI),
	}
	for name, thousandths := range r.ScalarResources {
		if !strings.HasPrefix(string(name), v1.ResourceAttachableVolumesPrefix) {
			list[name] = *resource.NewMilliQuantity(whole(thousandths), resource.DecimalSI)
		}
	}
	return list
}
