package cluster

import (
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/schedshake/schedshake/harness/history"
)

// This file plays the pod garbage collector, which ends the pods of a node that does not exist.

// quarantineTime is how long the real one waits for the node to appear.
const quarantineTime = 40 * time.Second

func (k *controllers) observeOrphans(write history.Write) {
	if node, ok := write.Old.(*v1.Node); ok && write.New == nil {
		k.quarantine(node.Name)
	}
	old, _ := write.Old.(*v1.Pod)
	if pod, ok := write.New.(*v1.Pod); ok && (old == nil || old.Spec.NodeName == "") && k.isOrphan(pod) {
		k.quarantine(pod.Spec.NodeName)
	}
}

func (k *controllers) isOrphan(pod *v1.Pod) bool {
	return pod.Spec.NodeName != "" && k.cluster.table(nodes).objects[key{name: pod.Spec.NodeName}] == nil
}

// quarantine sets the collection of a missing node's pods for later.
func (k *controllers) quarantine(node string) {
	c := k.cluster
	k.collector.add(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.closed || c.table(nodes).objects[key{name: node}] != nil {
			return
		}
		for _, object := range c.table(pods).selected(selection{fields: fields.OneTermEqualSelector("spec.nodeName", node)}) {
			k.end(object.(*v1.Pod), v1.PodCondition{Type: v1.DisruptionTarget, Status: v1.ConditionTrue, Reason: "DeletionByPodGC"})
		}
	})
}

// Collecting returns how long it will be until the last pod of a missing node is collected.
func (c *Cluster) Collecting() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	jobs := c.controllers.collector.jobs
	if len(jobs) > 0 {
		for _, object := range c.table(pods).objects {
			if pod := object.(*v1.Pod); !finished(pod) && c.controllers.isOrphan(pod) {
				return time.Until(jobs[len(jobs)-1].due) + reactionTime
			}
		}
	}
	return 0
}
