package preemption

import (
	"slices"

	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// coverWholeRequest is evict-ignores-idle-room: it asks whether the victims alone free what the pod
// needs, as if the node were full.
func coverWholeRequest(victims []*framework.PodInfo, pod *framework.PodInfo) bool {
	var freed resources.List
	for _, victim := range victims {
		freed = freed.Add(victim.Requests)
	}
	return !slices.ContainsFunc(pod.Requests, func(request resources.Entry) bool {
		return request.Amount.Exceeds(freed.Get(request.Name))
	})
}
