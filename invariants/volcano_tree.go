package invariants

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/harness/history"
)

// volcanoTree is Volcano's queues at one revision, by name.
type volcanoTree map[string]*volcanoQueue

func (x *volcanoIndex) treeAt(revision int) volcanoTree {
	tree := volcanoTree{}
	for name, queue := range x.queues {
		if version := queue.at(revision); version != nil {
			tree[name] = version
		}
	}
	return tree
}

// volcanoTrees returns each tree of the window. One watch brings every queue, in order,
// so the scheduler held one of these. After a relist it may have held a mix, and the
// result is nil.
func (v *view) volcanoTrees() []volcanoTree {
	if slices.ContainsFunc(v.Relists, func(r history.Relist) bool {
		return r.Resource == "queues" && r.At >= v.from.At && r.At <= v.to.At && r.Missed <= r.Revision
	}) {
		return nil
	}
	trees := []volcanoTree{v.index.volcano.treeAt(v.from.Revision)}
	for _, revision := range v.index.volcano.queueChanges {
		if revision > v.from.Revision && revision <= v.to.Revision {
			trees = append(trees, v.index.volcano.treeAt(revision))
		}
	}
	return trees
}

// path returns a queue and then its ancestors, or nil if they do not lead to the root.
func (t volcanoTree) path(name string) (path []*volcanoQueue) {
	for queue := t[name]; queue != nil && len(path) < len(t); queue = t[queue.parent] {
		if path = append(path, queue); queue.name == volcanoRoot {
			return path
		}
	}
	return nil
}

func (t volcanoTree) isLeaf(name string) bool {
	for _, queue := range t {
		if queue.parent == name {
			return false
		}
	}
	return true
}

// limit returns a queue's own capability, if it has one. For CPU and memory, zero means none.
func (q *volcanoQueue) limit(name v1.ResourceName) *resource.Quantity {
	amount, set := q.capability[name]
	if !set || !isPositive(amount) && (name == v1.ResourceCPU || name == v1.ResourceMemory) {
		return nil
	}
	return &amount
}

// ceiling returns the most that the first queue of a path may use, or nil for no limit.
// Under a parent with a limit, the guarantees of its siblings are withheld from it.
func (t volcanoTree) ceiling(path []*volcanoQueue, name v1.ResourceName) *resource.Quantity {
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
