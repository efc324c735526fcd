package judge

// noUnresolvablePreemption: an attempt whose own PreFilter or Filter verdict says
// that no eviction can help on a node does not go on to preempt there.
func noUnresolvablePreemption(c *Case) {
attempts:
	for _, attempt := range c.Attempts {
		if len(attempt.Rejections) == 0 {
			continue
		}
		for _, rejection := range attempt.Rejections {
			if attempt.Nominated == "" || !rejection.Unresolvable || rejection.Node != "" && rejection.Node != attempt.Nominated {
				continue
			}
			stage := "Filter"
			if rejection.Node == "" {
				stage = "PreFilter"
			}
			c.Violated("after an unresolvable "+stage, "node %s was nominated for pod %s, though the %s of %s said that no eviction can help",
				attempt.Nominated, podName(attempt.Pod), stage, rejection.Plugin)
			continue attempts
		}
		c.Holds()
	}
}
