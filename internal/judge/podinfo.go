package judge

import (
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/history"
)

// noSharedPodInfo: the scheduler's record of a pod is written only by an owner that
// holds it alone, and is not touched by one that has handed it on or dropped it. The
// rule replays the ownership log, so it needs no race to be lost.
func noSharedPodInfo(c *Case) {
	holders, broken := map[uint64][]string{}, map[uint64]bool{}
	for _, op := range c.PodInfoOps {
		held := holders[op.ID]
		own := slices.Index(held, op.Owner)
		switch {
		case op.Kind == "new":
			holders[op.ID] = []string{op.Owner}
		case own < 0:
			broken[op.ID] = true
			c.Violated(op.Kind+" after hand-off", "the owner %q made a %s of the PodInfo of %s, which it had given up", op.Owner, op.Kind, c.nameOf(op))
		case op.Kind == "set" && len(held) > 1:
			broken[op.ID] = true
			c.Violated("written while shared", "the PodInfo of %s was written while shared by %s", c.nameOf(op), strings.Join(held, " and "))
		case op.Kind == "share":
			holders[op.ID] = append(held, op.To)
		case op.Kind == "move":
			held[own] = op.To
		case op.Kind == "drop":
			holders[op.ID] = slices.Delete(held, own, own+1)
		}
	}
	for range len(holders) - len(broken) {
		c.Holds()
	}
}

func (c *Case) nameOf(op history.PodInfoOp) string {
	if pod := c.index.podsByUID[op.Pod]; pod != nil {
		return "pod " + pod.String()
	}
	return "an unknown pod"
}
