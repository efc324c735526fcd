package evidence

import (
	"regexp"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/judge"
)

// Sign is how a finding looks to someone who has only the API.
type Sign string

// The signs. A finding that lives inside the scheduler has none.
const (
	Bound     Sign = "bound"
	Evicted   Sign = "evicted"
	Nominated Sign = "nominated"
	// Asleep is a pod that stays pending, though a copy of it would be bound.
	Asleep Sign = "asleep"
	// Refused is a pod that fits, and is refused on every try.
	Refused Sign = "refused"
	// Mislabelled is a bound pod that is marked unscheduled.
	Mislabelled Sign = "mislabelled"
	// Stranded is a pod that stays pending until the scheduler is restarted, and Favoured one that is bound only before that.
	Stranded Sign = "stranded"
	Favoured Sign = "favoured"
)

// Symptom places a finding in a run. Where the moment of the mistake is not known, it
// is the moment at which the rule was judged.
type Symptom struct {
	At time.Duration `json:"at"`
	// Revision counts the writes that came before it.
	Revision int `json:"revision"`
	// Step is the last that had begun, or -1.
	Step      int    `json:"step"`
	Sign      Sign   `json:"sign,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Pod       string `json:"pod,omitempty"`
	Node      string `json:"node,omitempty"`
	// Setup holds the creations and deletions that it takes after the last step.
	Setup []scenario.Step `json:"setup,omitempty"`
}

// A rule's message names the pod that it is about first, and likewise the node.
var (
	podInMessage  = regexp.MustCompile(`\bpod ([^\s/]+)/([^\s,]+)`)
	nodeInMessage = regexp.MustCompile(`\bnode ([^\s,]+)`)
)

func locate(h *history.History, finding judge.Finding) Symptom {
	s := Symptom{Revision: len(h.Writes)}
	if settle := lastSettle(h); settle != nil && h.Crash == "" && h.Stall == nil && finding.Rule != "no-goroutine-leak" {
		s.At, s.Revision = settle.At, settle.Revision
	}
	if match := podInMessage.FindStringSubmatch(finding.Message); match != nil {
		s.Namespace, s.Pod = match[1], match[2]
	}
	if match := nodeInMessage.FindStringSubmatch(finding.Message); match != nil {
		s.Node = match[1]
	}
	switch finding.Rule {
	case "legal-placement", "queue-quota", "gang-atomicity":
		s.atWrite(h, Bound, func(w history.Write) bool { return boundTo(w) != "" && (s.Node == "" || boundTo(w) == s.Node) })
	case "justified-eviction":
		s.atWrite(h, Evicted, startsDeletion)
	case "no-unresolvable-preemption":
		s.atWrite(h, Nominated, func(w history.Write) bool { return w.New != nil && w.New.(*v1.Pod).Status.NominatedNodeName == s.Node })
	case "truthful-status":
		s.atWrite(h, Mislabelled, func(w history.Write) bool {
			return w.New != nil && w.New.(*v1.Pod).Spec.NodeName != "" && unscheduled(w.New.(*v1.Pod))
		})
	case "no-lost-wakeup":
		s.Sign = Asleep
	case "no-false-unschedulable":
		s.Sign = Refused
	case judge.FreshRule:
		s.atTrial(h)
	case "no-nil-capability":
		undefined := func(q history.Queue) bool { return q.Capability == nil }
		if i := slices.IndexFunc(h.QueueConfigs, func(c history.QueueConfig) bool { return slices.ContainsFunc(c.Queues, undefined) }); i >= 0 {
			s.At = h.QueueConfigs[i].At
		}
	}
	if s.Pod == "" {
		s.Sign = ""
	}
	return s
}

func (s *Symptom) atTrial(h *history.History) {
	for _, trial := range h.Trials {
		if trial.Pod.Namespace != s.Namespace || trial.Pod.Name != s.Pod {
			continue
		}
		if s.Sign = Stranded; trial.Running != "" {
			s.Sign = Favoured
		}
		s.Setup = trial.Setup
	}
}

// atWrite moves the symptom to the scheduler's last such write of the pod, if it made one.
func (s *Symptom) atWrite(h *history.History, sign Sign, matches func(history.Write) bool) {
	for i, write := range slices.Backward(h.Writes) {
		pod, ok := write.Old.(*v1.Pod)
		if ok && write.By == history.ByScheduler && pod.Namespace == s.Namespace && pod.Name == s.Pod && matches(write) {
			s.Sign, s.At, s.Revision = sign, write.At, i
			if node := boundTo(write); node != "" {
				s.Node = node
			}
			return
		}
	}
}

// boundTo returns the node if the write is a bind.
func boundTo(write history.Write) string {
	old, wasPod := write.Old.(*v1.Pod)
	if next, isPod := write.New.(*v1.Pod); wasPod && isPod && old.Spec.NodeName == "" {
		return next.Spec.NodeName
	}
	return ""
}

func startsDeletion(write history.Write) bool {
	return write.Old != nil && write.Old.GetDeletionTimestamp() == nil && (write.New == nil || write.New.GetDeletionTimestamp() != nil)
}

func unscheduled(pod *v1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c v1.PodCondition) bool {
		return c.Type == v1.PodScheduled && c.Status == v1.ConditionFalse && c.Reason != v1.PodReasonSchedulingGated
	})
}
