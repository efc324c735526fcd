package judge

import (
	"cmp"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// sight is the cluster as one attempt saw it.
type sight struct {
	*View
	attempt *history.Attempt
	budgets []*policyv1.PodDisruptionBudget
}

// sightOf takes the budgets from a revision, and what else the attempt has not recorded from the window's end.
func (v *View) sightOf(attempt *history.Attempt, budgetsAt int) sight {
	h := &history.History{Promises: v.Promises}
	h.Promises.Dialect = nil
	for _, write := range v.Writes[:v.To.Revision] {
		if write.Resource != "pods" && write.Resource != "nodes" {
			h.Writes = append(h.Writes, write)
		}
	}
	place := func(pod *v1.Pod, node string) {
		placed := *pod
		placed.Spec.NodeName, placed.Status.Phase = node, v1.PodRunning
		h.Writes = append(h.Writes, history.Write{New: &placed})
	}
	for _, node := range attempt.Saw {
		h.Writes = append(h.Writes, history.Write{New: node.Node})
		for _, pod := range node.Pods {
			place(pod.Pod, node.Name)
		}
		for _, nominee := range attempt.Nominees[node.Name] {
			place(nominee, node.Name)
		}
	}
	seen := sight{View: NewCase(h).ViewAt(&PodLife{First: attempt.Pod}, len(h.Writes), nil), attempt: attempt}
	for _, name := range v.index.budgetNames {
		seen.budgets = append(seen.budgets, Present([]*policyv1.PodDisruptionBudget{v.index.budgets[name].At(budgetsAt)})...)
	}
	return seen
}

// fits reports whether the preemptor fits a node without some pods, both with the node's nominees and without
// them. It is not sure where a scheduler may count either way.
func (s sight) fits(node string, without []*v1.Pod) (fits, sure bool) {
	v := *s.View
	try := func() bool {
		v.Strict = true
		strictly := v.Objection(node) == nil
		v.Strict = false
		if !strictly && v.Objection(node) == nil && v.claimObjection(node) == nil {
			sure = false
		}
		return strictly
	}
	drop := func(pods []*v1.Pod) {
		for _, pod := range pods {
			v.Without = append(v.Without, v.index.podsByUID[pod.UID])
		}
	}
	drop(without)
	for other, nominees := range s.attempt.Nominees {
		if other != node {
			drop(nominees)
		}
	}
	sure = true
	fits = try()
	drop(s.attempt.Nominees[node])
	return fits && (len(s.attempt.Nominees[node]) == 0 || try()), sure
}

// plan is one way to make room on a node. It costs from least to most, by the criteria in their order:
// schedulers count broken budgets before they spare pods, or afterwards.
type plan struct {
	victims     []*v1.Pod
	least, most []int64
}

var criteria = []string{"broken budgets", "the highest priority", "the sum of priorities", "the number of victims", "the start time"}

func (p plan) takes(uid types.UID) bool {
	return slices.ContainsFunc(p.victims, func(victim *v1.Pod) bool { return victim.UID == uid })
}

func (p plan) String() string {
	var names []string
	for _, victim := range p.victims {
		names = append(names, podName(victim))
	}
	return cmp.Or(strings.Join(names, " and "), "no victim")
}

// maxCandidates bounds the orders to try at 720.
const maxCandidates = 6

// plansFor returns a plan for each order in which a node's equally important pods may be taken, or none if
// the preemptor cannot fit there.
func (s sight) plansFor(node string) (plans []plan, known bool) {
	var candidates, leaving []*v1.Pod
	for _, seen := range s.attempt.Saw {
		for _, pod := range seen.Pods {
			switch {
			case seen.Name != node:
			case s.Promises.AwaitsTerminating && pod.Pod.DeletionTimestamp != nil:
				leaving = append(leaving, pod.Pod)
			case !pod.Assumed && PriorityOf(pod.Pod) < PriorityOf(s.attempt.Pod):
				candidates = append(candidates, pod.Pod)
			}
		}
	}
	if len(candidates) > maxCandidates {
		return nil, false
	}
	known = true
	answers := map[int]bool{}
	fits := func(victims []*v1.Pod) bool {
		set := 0
		for _, victim := range victims {
			set |= 1 << slices.Index(candidates, victim)
		}
		if _, asked := answers[set]; !asked {
			fits, sure := s.fits(node, slices.Concat(leaving, victims))
			answers[set], known = fits, known && sure
		}
		return answers[set]
	}
	if len(leaving) > 0 && fits(nil) {
		plans = []plan{s.spare(nil, fits)}
	} else if len(candidates) > 0 && fits(candidates) {
		for _, order := range byImportance(candidates) {
			plans = append(plans, s.spare(order, fits))
		}
	}
	if !known {
		return nil, false
	}
	return plans, true
}

// byImportance returns every order of the pods that has the more important first.
func byImportance(pods []*v1.Pod) (orders [][]*v1.Pod) {
	if len(pods) == 0 {
		return [][]*v1.Pod{nil}
	}
	importance := func(a, b *v1.Pod) int {
		return cmp.Or(cmp.Compare(PriorityOf(a), PriorityOf(b)), cmp.Compare(startOf(b), startOf(a)))
	}
	top := slices.MaxFunc(pods, importance)
	for i, pod := range pods {
		if importance(pod, top) == 0 {
			for _, rest := range byImportance(slices.Delete(slices.Clone(pods), i, i+1)) {
				orders = append(orders, append([]*v1.Pod{pod}, rest...))
			}
		}
	}
	return orders
}

// startOf takes a pod that has not started for the youngest.
func startOf(pod *v1.Pod) int64 {
	if pod.Status.StartTime == nil {
		return math.MaxInt64
	}
	return pod.Status.StartTime.Unix()
}

// spare gives back each pod that the preemptor can do with, first those for which a budget has run out.
func (s sight) spare(order []*v1.Pod, fits func(victims []*v1.Pod) bool) plan {
	protected, victims := s.overBudget(order), order
	unprotected := slices.DeleteFunc(slices.Clone(order), func(pod *v1.Pod) bool { return slices.Contains(protected, pod) })
	for _, pod := range slices.Concat(protected, unprotected) {
		if rest := slices.DeleteFunc(slices.Clone(victims), func(other *v1.Pod) bool { return other == pod }); fits(rest) {
			victims = rest
		}
	}
	highest, sum, start := int64(math.MinInt64), int64(0), int64(math.MaxInt64)
	var flagged int64
	for _, victim := range victims {
		highest, sum = max(highest, int64(PriorityOf(victim))), sum+int64(PriorityOf(victim))-math.MinInt32
		if int64(PriorityOf(victim)) == highest {
			start = min(start, startOf(victim))
		}
		if slices.Contains(protected, victim) {
			flagged++
		}
	}
	recounted := int64(len(s.overBudget(victims)))
	cost := func(broken int64) []int64 { return []int64{broken, highest, sum, int64(len(victims)), -start} }
	return plan{victims, cost(min(flagged, recounted)), cost(max(flagged, recounted))}
}

// overBudget spends the budgets on pods in order, and returns those for which one has run out.
func (s sight) overBudget(pods []*v1.Pod) (over []*v1.Pod) {
	spent := make([]int32, len(s.budgets))
	for _, pod := range pods {
		broken := false
		for i, budget := range s.budgets {
			if coveredBy(budget, pod) {
				spent[i]++
				broken = broken || spent[i] > budget.Status.DisruptionsAllowed
			}
		}
		if broken {
			over = append(over, pod)
		}
	}
	return over
}
