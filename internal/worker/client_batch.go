package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/binary/postmortem"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// Listener hears what a search does.
type Listener interface {
	// Started is called before each scenario, with its length.
	Started(steps int)
	Found(Found)
	// Judged is called for a scenario that ran to its end, with whether it owes nothing to another.
	Judged(independent bool)
	Exercised(run.Stats)
}

// relay tells a Listener of each scenario once, however often it runs.
type relay struct {
	Listener
	// next is the first scenario that the listener has not heard of.
	next uint64
	// current is the last that the process began, and fresh says that this was its first run.
	current *search.Plan
	fresh   bool
	// heard holds the signatures of its findings so far.
	heard []string
	guide search.Guide
	// shown holds what each scenario has shown.
	shown []outcome
}

type outcome struct {
	plan   search.Plan
	signal search.Signal
}

func (r *relay) pass(line reply) {
	if line.Stats != nil && r.fresh {
		line.Stats.Pending = line.Pending
		r.Exercised(*line.Stats)
	}
	if line.Signal != nil && (len(r.shown) == 0 || r.shown[len(r.shown)-1].plan.Index < r.current.Index) {
		r.shown = append(r.shown, outcome{*r.current, *line.Signal})
	}
	if line.Starting != nil {
		if r.current, r.fresh, r.heard = line.Starting, line.Starting.Index >= r.next, nil; r.fresh {
			r.next = r.current.Index + 1
			r.Started(r.current.Steps)
		}
	}
	if line.Found != nil && r.fresh {
		r.heard = append(r.heard, line.Found.Finding.Signature)
		r.Found(*line.Found)
	}
}

// Search runs a batch as the pool guides it, and then tells the pool what it showed.
func (c *Client) Search(ctx context.Context, batch Batch, pool *search.Pool, listener Listener) error {
	r := &relay{Listener: listener, next: batch.First, guide: pool.Guide(batch.First, batch.End)}
	err := c.runBatch(ctx, batch, r)
	for _, o := range r.shown {
		if o.signal.Judged {
			listener.Judged(o.plan.Independent())
		}
		if err != nil {
			o.signal.Cost = 0
		}
		err = cmp.Or(err, pool.Learn(r.guide, o.plan.Index, o.signal, func() (json.RawMessage, error) { return c.remake(ctx, o.plan, r.guide) }))
	}
	return err
}

func (c *Client) remake(ctx context.Context, plan search.Plan, guide search.Guide) (json.RawMessage, error) {
	last, err := c.ask(ctx, request{Make: &plan, Lead: guide.Lead(plan.Index)})
	return last.Made, err
}

// runBatch takes as many processes as it needs. One that is killed from outside changes neither what
// runs nor what the listener hears.
func (c *Client) runBatch(ctx context.Context, batch Batch, r *relay) error {
	for inARow := 0; batch.First < batch.End; {
		if err := c.ready(ctx); err != nil {
			return err
		}
		r.current, r.fresh = nil, false
		last, err := c.exchange(ctx, request{Batch: &batch, Guide: r.guide}, r.pass)
		var died *postmortem.Death
		switch {
		case killed(err) != nil && !r.fresh:
			inARow++
			if err := c.countKill(killed(err), inARow); err != nil {
				return err
			}
		case errors.As(err, &died) && r.current != nil:
			cleared, err := c.blame(ctx, r, died)
			if err != nil {
				return err
			}
			if inARow = 0; cleared {
				// The rest of a family is made from what the process learnt in the part before.
				batch.First = max(batch.First, r.current.Index-r.current.Index%search.FamilySize)
			} else {
				batch.First = r.current.Index + 1
			}
		case died != nil && inARow < suspectKills:
			// What an earlier scenario left behind has ended the process.
			inARow++
		case err != nil || r.current == nil:
			return err
		default:
			r.pass(last)
			batch.First = r.current.Index + 1
		}
	}
	return nil
}

// blame reports the scenario that a worker died in. If the worker was killed, the scenario
// runs again, and is cleared if that leaves a worker alive.
func (c *Client) blame(ctx context.Context, r *relay, died *postmortem.Death) (cleared bool, err error) {
	made := new(scenario.Scenario)
	text, err := c.remake(ctx, *r.current, r.guide)
	if err = cmp.Or(err, json.Unmarshal(text, made)); err != nil {
		return false, err
	}
	result, err := c.judge(died)
	if err != nil {
		return false, err
	}
	if died.Signaled {
		last, err := c.ask(ctx, request{Run: made})
		if cleared = err == nil; killed(err) == nil {
			c.kills++
		}
		if result, err = c.result(last, err); err != nil {
			return false, err
		}
	}
	r.Exercised(result.Stats)
	for _, finding := range result.Findings {
		if !slices.Contains(r.heard, finding.Signature) {
			r.Found(Found{Finding: finding, Scenario: made})
		}
	}
	return cleared, nil
}
