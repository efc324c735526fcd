package volcano

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/harness/history"
)

// queueTree is Volcano's queues at one revision, by name.
type queueTree map[string]*queueVersion

func (x *index) treeAt(revision int) queueTree {
	tree := queueTree{}
	for name, queue := range x.queues {
		if version := queue.At(revision); version != nil {
			tree[name] = version
		}
	}
	return tree
}

// trees returns each tree of the window. One watch brings every queue, in order,
// so the scheduler held one of these. After a relist it may have held a mix, and the
// result is nil.
func (v *view) trees() []queueTree {
	if slices.ContainsFunc(v.Relists, func(r history.Relist) bool {
		return r.Resource == "queues" && r.At >= v.From.At && r.At <= v.To.At && r.Missed <= r.Revision
	}) {
		return nil
	}
	trees := []queueTree{v.index.treeAt(v.From.Revision)}
	for _, revision := range v.index.queueChanges {
		if revision > v.From.Revision && revision <= v.To.Revision {
			trees = append(trees, v.index.treeAt(revision))
		}
	}
	return trees
}

// path returns a queue and then its ancestors, or nil if they do not lead to the root.
func (t queueTree) path(name string) (path []*queueVersion) {
	for queue := t[name]; queue != nil && len(path) < len(t); queue = t[queue.parent] {
		if path = append(path, queue); queue.name == rootQueue {
			return path
		}
	}
	return nil
}

func (t queueTree) isLeaf(name string) bool {
	for _, queue := range t {
		if queue.parent == name {
			return false
		}
	}
	return true
}

// limit returns a queue's own capability, if it has one. For CPU and memory, zero means none.
func (q *queueVersion) limit(name v1.ResourceName) *resource.Quantity {
	amount, set := q.capability[name]
	if !set || !isPositive(amount) && (name == v1.ResourceCPU || name == v1.ResourceMemory) {
		return nil
	}
	return &amount
}

// ceiling returns the most that the first queue of a path may use, or nil for no limit.
// Under a parent with a limit, the guarantees of its siblings are withheld from it.
func (t queueTree) ceiling(path []*queueVersion, name v1.ResourceName) *resource.Quantity {
	own := path[0].limit(name)
	if len(path) == 1 {
		return own
	}
	above := t.ceiling(path[1:], name)
	if above == nil {
		return own
	}
	left := above.DeepCopy()
	for _, child := range t {
		if child.parent == path[0].parent {
			left.Sub(child.guarantee[name])
		}
	}
	if left.Sign() < 0 {
		left = resource.Quantity{}
	}
	if left.Add(path[0].guarantee[name]); own != nil && own.Cmp(left) <= 0 {
		return own
	}
	return &left
}
