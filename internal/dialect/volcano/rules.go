package volcano

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

// Forms implements judge.Dialect.
func (p Promises) Forms(general *judge.Case) judge.Forms {
	c := &trial{general, p, newIndex(general)}
	return judge.Forms{
		Rules: map[string]func(){
			"justified-eviction": c.judgeEvictions, "no-false-unschedulable": c.judgeRefusals, "queue-quota": c.judgeQuotas, "gang-atomicity": c.judgeGangs,
		},
		Rests: p.Rests,
		Placement: func(v *judge.View, node string, found *judge.Objection, objecting []judge.Filter) (string, bool) {
			return c.own(v).placement(node, found, objecting)
		},
		// Volcano marks a victim as not ready before it deletes it.
		MayWrite: func(next *v1.Pod, field string) bool { return field == "the condition Ready" && evictedFor(next) != "" },
	}
}

// trial is a judge.Case with Volcano's promises and objects.
type trial struct {
	*judge.Case
	promised Promises
	index    *index
}

// view is a judge.View in such a trial.
type view struct {
	judge.View
	inTrial
}

// inTrial puts the trial's judge.Case one level below the view's, which is the same one.
type inTrial struct{ *trial }

func (c *trial) own(v *judge.View) *view { return &view{*v, inTrial{c}} }

func (c *trial) viewUpTo(pod *judge.PodLife, to history.Moment, process int) *view {
	return c.own(c.ViewUpTo(pod, to, process))
}

func (c *trial) viewAt(pod *judge.PodLife, revision int, state *history.State) *view {
	return c.own(c.ViewAt(pod, revision, state))
}

func against[T any](v *view, versions []T, fault func(T) bool) bool {
	return judge.Against(&v.View, versions, fault)
}
