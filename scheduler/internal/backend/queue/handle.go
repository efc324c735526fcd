package queue

import (
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// handle is one owner's claim on a queued PodInfo, and the only way to reach it. An owner may read what
// it holds, and set what it holds alone. Nothing here enforces that: every operation is reported, so
// that a test can check the discipline without having to lose a race.
type handle struct {
	cell  *cell
	owner Place
}

type cell struct {
	id     int
	pod    types.UID
	report func(hooks.Access)
	info   *framework.PodInfo
}

func (q *Queue) newHandle(info *framework.PodInfo, owner Place) handle {
	q.handles++
	h := handle{cell: &cell{id: q.handles, pod: info.Pod.UID, report: q.config.Access, info: info}, owner: owner}
	h.log(hooks.Create, "")
	return h
}

func (h handle) read() *framework.PodInfo {
	h.log(hooks.Read, "")
	return h.cell.info
}

func (h handle) set(info *framework.PodInfo) {
	h.log(hooks.Set, "")
	h.cell.info = info
}

// share returns a second claim, and h stays good.
func (h handle) share(to Place) handle {
	h.log(hooks.Share, to)
	return handle{cell: h.cell, owner: to}
}

// move returns a claim that replaces h.
func (h handle) move(to Place) handle {
	h.log(hooks.Move, to)
	return handle{cell: h.cell, owner: to}
}

func (h handle) drop() { h.log(hooks.Drop, "") }

func (h handle) log(operation hooks.Operation, to Place) {
	if c := h.cell; c.report != nil {
		c.report(hooks.Access{ID: c.id, Pod: c.pod, Operation: operation, Owner: string(h.owner), To: string(to)})
	}
}
