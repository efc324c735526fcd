package tainttoleration

import "github.com/schedshake/schedshake/scheduler/internal/framework"

// firstSeen is taint-score-cached: nothing ever drops what it keeps.
func (p *Plugin) firstSeen(node *framework.NodeInfo) *framework.NodeInfo {
	first, _ := p.seen.LoadOrStore(node.Name, node)
	return first.(*framework.NodeInfo)
}
