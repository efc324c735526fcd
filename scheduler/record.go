package scheduler

import (
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

func (d decision) record(cycle *framework.Cycle) hooks.Attempt {
	attempt := hooks.Attempt{
		Start: cycle.Start, Pod: cycle.Pod.Pod, PreFilter: asVerdict(d.preFilter), Passed: d.passed, Claimed: cycle.Nominated, Chosen: d.chosen, Nominated: d.plan.Node,
	}
	for _, node := range cycle.Snapshot.Nodes {
		if verdict, refused := d.verdicts[node.Name]; refused && d.preFilter.OK() {
			attempt.Nodes = append(attempt.Nodes, hooks.NodeVerdict{Node: node.Name, Verdict: asVerdict(verdict)})
		}
		if d.plan.Node != "" {
			attempt.Saw = append(attempt.Saw, asNode(node, cycle.Nominees[node.Name]))
		}
	}
	for _, victim := range d.plan.Victims {
		attempt.Victims = append(attempt.Victims, victim.Pod)
		if victim.Priority >= cycle.Pod.Priority {
			attempt.Reclaimed++
		}
	}
	return attempt
}

func asVerdict(status framework.Status) hooks.Verdict {
	return hooks.Verdict{Plugin: status.Plugin, Reason: status.Reason, Unresolvable: status.Code == framework.UnschedulableAndUnresolvable}
}

func asNode(info *framework.NodeInfo, nominees []*framework.PodInfo) hooks.Node {
	node := hooks.Node{Node: info.Node}
	for _, pod := range info.Pods {
		if pod.Assumed() {
			node.Assumed = append(node.Assumed, pod.Pod)
		} else {
			node.Bound = append(node.Bound, pod.Pod)
		}
	}
	for _, nominee := range nominees {
		node.Nominees = append(node.Nominees, nominee.Pod)
	}
	return node
}
