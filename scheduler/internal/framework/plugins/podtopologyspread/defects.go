package podtopologyspread

import (
	"slices"

	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// inSnapshot is spread-ignores-what-if: it looks the node up again by its name.
func inSnapshot(cycle *framework.Cycle, node *framework.NodeInfo) *framework.NodeInfo {
	return cycle.Snapshot.Nodes[slices.IndexFunc(cycle.Snapshot.Nodes, func(other *framework.NodeInfo) bool { return other.Name == node.Name })]
}

// someNodeLacks is keyless-node-is-a-domain: it finds the domain of the empty value.
func someNodeLacks(cycle *framework.Cycle, key string) bool {
	return slices.ContainsFunc(cycle.Snapshot.Nodes, func(node *framework.NodeInfo) bool { return node.Node.Labels[key] == "" })
}
