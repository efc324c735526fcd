package worker

import (
	"context"
	"errors"
	"slices"

	"github.com/schedshake/schedshake/internal/binary/postmortem"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// Listener hears what a search does.
type Listener interface {
	// Started is called before each scenario, with its length.
	Started(steps int)
	Found(Found)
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
}

func (r *relay) pass(line reply) {
	if line.Stats != nil && r.fresh {
		line.Stats.Pending = line.Pending
		r.Exercised(*line.Stats)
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

// Search runs a batch, through as many processes as that takes. One that is killed from
// outside changes neither what runs nor what the listener hears.
func (c *Client) Search(ctx context.Context, batch Batch, listener Listener) error {
	r := &relay{Listener: listener, next: batch.First}
	for inARow := 0; r.next < batch.End; {
		if err := c.ready(ctx); err != nil {
			return err
		}
		r.current, r.fresh = nil, false
		last, err := c.exchange(ctx, request{Batch: &batch}, r.pass)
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
				batch.First = max(batch.First, r.next-r.next%search.FamilySize)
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
	made, err := c.ask(ctx, request{Make: r.current})
	if err != nil {
		return false, err
	}
	result := c.judge(died)
	if died.Signaled {
		last, err := c.ask(ctx, request{Run: made.Scenario})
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
			r.Found(Found{Finding: finding, Scenario: made.Scenario})
		}
	}
	return cleared, nil
}
