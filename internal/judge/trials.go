package judge

import (
	"fmt"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// WaitingRole is the role of a trial whose pod is the scenario's own.
const WaitingRole = "a waiting pod"

// freshSchedulerAgrees: at rest, a scheduler that has just started gives the same verdicts and scores. Of a
// binary that asks only whether it binds the same pods, since it may choose among nodes at random.
func freshSchedulerAgrees(c *Case) {
	oracle(history.Fresh)(c)
	for _, trial := range c.Trials {
		// RequestsOf goes by the UID, which a pod gets only from the API.
		cpu := c.podTotal(trial.Pod, func(container *v1.Container) v1.ResourceList { return container.Resources.Requests })[v1.ResourceCPU]
		what := fmt.Sprintf("pod %s (%s, with cpu %s)", podName(trial.Pod), trial.Role, &cpu)
		role := trial.Role
		if trial.After != "" {
			role += ", after " + trial.After
		}
		switch {
		case trial.Spoiled:
			c.Undecided()
		case trial.Running == "" && trial.Fresh != "":
			c.Violated("only a fresh scheduler binds "+role, "at rest, %s stays pending, but after a restart it is bound to node %s", what, trial.Fresh)
		case trial.Running != "" && trial.Fresh == "":
			c.Violated("only the running scheduler binds "+role, "at rest, %s is bound to node %s, but after a restart it stays pending", what, trial.Running)
		default:
			c.Holds()
		}
	}
}
