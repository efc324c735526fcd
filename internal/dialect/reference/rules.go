package reference

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

// Forms implements judge.Dialect.
func (Dialect) Forms(general *judge.Case) judge.Forms {
	c := &trial{general, general.Index()}
	return judge.Forms{
		Rules:        map[string]func(){"no-nil-capability": c.judgeCapabilities, "queue-quota": c.judgeQuotas, "gang-atomicity": c.judgeGangs},
		CompareState: c.compareQueues, Admission: c.admissionAt, WaitsForOthers: c.gangIsShort,
		Entitlement: func(v *judge.View, victim *judge.PodLife, fellows []*judge.PodLife) (*judge.Objection, bool) {
			if !slices.ContainsFunc(judge.Present(v.VersionsOf(victim)), namesQueue) {
				return nil, false
			}
			return c.own(v).entitlement(victim, fellows), true
		},
		Times:    func(pod *v1.Pod) bool { return namesQueue(pod) || pod.Labels[gangLabel] != "" },
		Protects: func(v *judge.View, node string) bool { return c.own(v).queuesMayProtect(node) },
	}
}

// trial is a judge.Case with the reference scheduler's forms of the rules.
type trial struct {
	*judge.Case
	index *judge.Index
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
