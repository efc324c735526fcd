package judge_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

// The model is a node and two other pods, each a small number for each version.

type modelNode struct {
	cpu     int
	tainted bool
}

type modelPod struct {
	// cpu is 0 for a pod that is absent.
	cpu int
	app string
}

// forbids judges one picture of the cluster, with no thought of staleness.
func forbids(n modelNode, others [2]modelPod, cpu int, repelledBy string) (reasons [3]bool) {
	reasons[0], reasons[1] = n.tainted, others[0].cpu+others[1].cpu+cpu > n.cpu
	reasons[2] = slices.ContainsFunc(others[:], func(o modelPod) bool { return o.cpu > 0 && o.app == repelledBy })
	return reasons
}

// The rule must never fire if some picture allows the bind. It must fire if one filter
// forbids every picture on account of the same objects.
func TestStaleViewsAgainstBruteForce(t *testing.T) {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests = 3000
	properties, fired := gopter.NewProperties(parameters), 0
	properties.Property("sound and complete", prop.ForAll(func(draws []int, changes int) bool {
		s := NewScript()
		nodes := []modelNode{{2 + draws[0]%4, draws[1]%5 == 0}}
		others := [2][]modelPod{{{1 + draws[2]%2, "a"}}, {{1 + draws[3]%2, "b"}}}
		setNode := func(n *v1.Node) {
			if n.Status.Allocatable[v1.ResourceCPU], n.Spec.Taints = *resource.NewQuantity(int64(nodes[len(nodes)-1].cpu), resource.DecimalSI), nil; nodes[len(nodes)-1].tainted {
				Tainted(n)
			}
		}
		s.Create(Node("n0", "0", setNode), Pod("q0", fmt.Sprint(others[0][0].cpu), On("n0")), Pod("q1", fmt.Sprint(others[1][0].cpu), On("n0"), App("b")))
		s.Settle()
		for _, draw := range draws[6 : 6+changes] {
			which, value := draw%3, draw/3
			if which == 2 {
				nodes = append(nodes, modelNode{2 + value%4, value/4%3 == 0})
				Change(s, "n0", setNode)
			} else if name := fmt.Sprint("q", which); s.Objects[name] != nil {
				next := modelPod{value % 3, []string{"a", "b"}[value/3%2]}
				if others[which] = append(others[which], next); next.cpu == 0 {
					s.Remove(name)
				} else {
					Change(s, name, func(p *v1.Pod) { Asks(fmt.Sprint(next.cpu))(p); App(next.app)(p) })
				}
			}
		}
		cpu, repelledBy := 1+draws[4]%2, []string{"a", "c", "c"}[draws[5]%3]
		s.Create(Pod("p", fmt.Sprint(cpu), App("p"), AwayFrom(repelledBy, "host")))
		s.Bind("p", "n0")

		allForbidden, oneReason := true, [3]bool{true, true, true}
		for _, n := range nodes {
			for _, first := range others[0] {
				for _, second := range others[1] {
					reasons := forbids(n, [2]modelPod{first, second}, cpu, repelledBy)
					allForbidden = allForbidden && reasons != [3]bool{}
					for i := range reasons {
						oneReason[i] = oneReason[i] && reasons[i]
					}
				}
			}
		}
		findings, _ := s.Judge("legal-placement")
		fired += len(findings)
		return (len(findings) == 0 || allForbidden) && (len(findings) > 0) == (oneReason != [3]bool{})
	}, gen.SliceOfN(12, gen.IntRange(0, 359)).WithShrinker(nil), gen.IntRange(0, 6)))
	properties.TestingRun(t)
	if fired < parameters.MinSuccessfulTests/10 || fired > parameters.MinSuccessfulTests*9/10 {
		t.Errorf("the rule fired in %d of %d cases, which tests only one side", fired, parameters.MinSuccessfulTests)
	}
}
