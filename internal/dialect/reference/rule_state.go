package reference

import (
	"maps"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

// judgeCapabilities: after any queue edit, accepted or refused, every queue of the tree
// in force has an effective capability. One with no limits is defined; nil is not.
func (c *trial) judgeCapabilities() {
	for _, config := range c.QueueConfigs {
		i := slices.IndexFunc(config.Queues, func(q history.Queue) bool { return q.Capability == nil })
		if i < 0 {
			c.Holds()
			continue
		}
		outcome := "refused"
		if config.Accepted {
			outcome = "accepted"
		}
		c.Violated("after an edit was "+outcome, "queue %s has no effective capability after an edit was %s", config.Queues[i].Name, outcome)
		return // Later edits may only meet the same broken tree.
	}
}

// compareQueues is the part of cache-matches-api about queues: the tree in force is the
// last good one, and each queue's usage is the sum of the cached pods beneath it.
func (c *trial) compareQueues(settle *history.Settle) {
	have := settle.State.Queues
	if have == nil {
		return
	}
	tree := c.treeDue(settle)
	if tree.flaw != nil {
		c.Violated("a bad queue configuration is in force", "the scheduler accepted a queue configuration, though %v", tree.flaw)
		return
	}
	stale := func(q history.Queue) bool {
		want := tree.find(q.Name)
		return want == nil || want.parent != tree.find(q.Parent)
	}
	if len(have) != len(tree.queues) || slices.ContainsFunc(have, stale) {
		c.Violated("the queue tree is stale", "the scheduler's %d queues are not those of the last good configuration, which has %d", len(have), len(tree.queues))
		return
	}
	for _, q := range have {
		want, used := tree.find(q.Name), v1.ResourceList{}
		for _, node := range settle.State.Nodes {
			for _, cached := range node.Pods {
				if tree.find(queueOf(cached.Pod)).within(want) {
					judge.AddTo(used, c.HeldBy(cached.Pod))
					judge.AddTo(used, onePod)
				}
			}
		}
		switch {
		case q.Capability != nil && !maps.EqualFunc(q.Capability, want.ceiling, resource.Quantity.Equal):
			c.Violated("a queue's effective capability is wrong", "queue %s is limited to %s, and not to %s", q.Name, spell(q.Capability), spell(want.ceiling))
		case !agreesWith(used, q.Used) || !agreesWith(q.Used, used):
			c.Violated("a queue's usage is wrong", "queue %s counts %s, but its pods ask for %s", q.Name, spell(q.Used), spell(used))
		}
	}
}

var onePod = v1.ResourceList{v1.ResourcePods: resource.MustParse("1")}

// agreesWith reports whether other agrees on each amount of list, where a missing one is zero.
// Amounts beyond those that a configuration can name need not be counted exactly.
func agreesWith(list, other v1.ResourceList) bool {
	for name, amount := range list {
		if !amount.Equal(other[name]) && (!above(amount, largestAmount) || !above(other[name], largestAmount)) {
			return false
		}
	}
	return true
}

func spell(list v1.ResourceList) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(list)) {
		amount := list[name]
		parts = append(parts, string(name)+": "+amount.String())
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// treesInForce returns each tree that a process had in force at some time of a
// range. The last is the one at its end.
func (c *trial) treesInForce(process int, from, to time.Duration) []*queueTree {
	texts := []string{""}
	for _, config := range c.QueueConfigs {
		switch {
		case !config.Accepted || config.At < c.Starts[process].At || config.At > to:
		case config.At < from:
			texts[0] = config.Text
		default:
			texts = append(texts, config.Text)
		}
	}
	trees := make([]*queueTree, len(texts))
	for i, text := range texts {
		trees[i] = readQueueTree(text)
	}
	return trees
}

// treeDue returns the tree that must be in force at a settle: the API's, or if that
// has a flaw, the last that the scheduler accepted.
func (c *trial) treeDue(settle *history.Settle) *queueTree {
	text := ""
	for _, write := range c.Writes[:settle.Revision] {
		if write.Resource != "configmaps" {
			continue
		}
		if old, ok := write.Old.(*v1.ConfigMap); ok && old.Namespace+"/"+old.Name == queueConfigMap {
			text = ""
		}
		if next, ok := write.New.(*v1.ConfigMap); ok && next.Namespace+"/"+next.Name == queueConfigMap {
			text = next.Data[queueConfigKey]
		}
	}
	if tree := readQueueTree(text); tree.flaw == nil {
		return tree
	}
	trees := c.treesInForce(settle.Process, settle.At, settle.At)
	return trees[len(trees)-1]
}
