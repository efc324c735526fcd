package invariants

import "github.com/schedshake/schedshake/harness/history"

// queueRules returns the rules about queue trees, gangs and the scheduling queue.
func queueRules() []Rule {
	return []Rule{
		{Name: "no-nil-capability", Check: noNilCapability, Summary: "After any queue edit, every queue has a defined effective capability."},
		{Name: "no-shared-podinfo", Check: noSharedPodInfo, Summary: "No PodInfo is written while shared, or touched after it was handed off."},
		{Name: "queue-quota", Check: queueQuota, Summary: "Each bind fits its queue and every ancestor, under a configuration in force."},
		{Name: "gang-atomicity", Check: gangAtomicity, Summary: "A gang reaches its minimum or binds nothing, faults and deletions aside."},
		{Name: "metrics-match", Check: metricsMatch, AtRest: true, Summary: "At rest, gauges equal a recount."},
	}
}

// waitsLegally reports whether the pod's gang excuses a retry that bound it.
func (c *Case) waitsLegally(pod *podLife, rest *history.Settle) bool {
	return c.gangIsShort(pod.at(rest.Revision), rest.Revision)
}
