package invariants

import (
	"errors"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/internal/judge"
)

// ErrSkip is what a check returns where it has nothing to judge. That is no verdict, so it adds nothing to
// the confidence of a pass.
var ErrSkip = errors.New("the rule does not apply")

// AtBind makes a rule about each pod that the scheduler binds. The check gets the pod and a state in which it is
// on its node, and returns what is wrong.
//
// It is tried on each state that the scheduler could have gone by, and the rule is broken only if it fails on all.
// Each kind may be as it was at any moment since the scheduler last caught up. The pods that the scheduler has
// placed before are always on their nodes.
func AtBind(name string, check func(*v1.Pod, State) error) Rule {
	if check == nil {
		return Rule{Name: name}
	}
	return Rule{Name: name, Summary: "Holds at each bind.", Check: func(c *Case) {
		trial := (*judge.Case)(c)
		for _, bound := range trial.Binds() {
			var first, last error
			passes, sure := trial.AnyPicture(bound, func(pod *v1.Pod, picture judge.Picture) bool {
				if last = check(pod, State{trial, picture}); first == nil {
					first = last
				}
				return last == nil || errors.Is(last, ErrSkip)
			})
			switch {
			case !sure:
				c.Undecided()
			case !passes:
				c.Violated("at a bind", "pod %s/%s was bound to node %s, but %v", bound.Namespace, bound.Name, bound.Spec.NodeName, first)
			case last == nil:
				c.Holds()
			}
		}
	}}
}

// AtRest makes a rule about the state in which a scenario ends: faults are over, the scheduler has seen every write,
// and it has retried each pod. The check returns what is wrong.
func AtRest(name string, check func(State) error) Rule {
	if check == nil {
		return Rule{Name: name}
	}
	return Rule{Name: name, Summary: "Holds at rest.", AtRest: true, Check: func(c *Case) {
		rest := c.Retry
		if rest == nil && len(c.Settles) > 0 && c.Settles[len(c.Settles)-1].Final {
			rest = &c.Settles[len(c.Settles)-1]
		}
		if rest == nil || !rest.Drained || rest.State != nil && !judge.AtRest(rest) {
			c.Undecided()
		} else if err := check(c.At(rest.Moment)); err == nil {
			c.Holds()
		} else if !errors.Is(err, ErrSkip) {
			c.Violated("at rest", "%v", err)
		}
	}}
}
