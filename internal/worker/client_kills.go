package worker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/schedshake/schedshake/internal/binary/postmortem"
)

// A signal does not say who sent it. A scheduler can bring one on itself, as by taking all
// memory, but most come from a person or a crowded machine, and must not be a finding.
const (
	// suspectKills is how many in a row, during one request, put the target under suspicion.
	suspectKills = 8
	// mostKills is how many in a row make the harness give up.
	mostKills = 50
	// longestIdle bounds the wait for a worker to be killed while it does nothing.
	longestIdle = time.Minute
)

// killed returns the death that an error stands for, if that was by a signal.
func killed(err error) *postmortem.Death {
	if died := new(postmortem.Death); errors.As(err, &died) && died.Signaled {
		return died
	}
	return nil
}

// TakeKills returns how many processes something outside has killed since the last call.
func (c *Client) TakeKills() (kills int) {
	kills, c.kills = c.kills, 0
	return kills
}

// countKill returns an error once there have been too many in a row.
func (c *Client) countKill(died *postmortem.Death, inARow int) error {
	if c.kills++; inARow < mostKills {
		return nil
	}
	cause, _, _ := strings.Cut(died.Text, "\n")
	return fmt.Errorf("%d workers in a row were killed (%s): the machine may be out of memory", inARow, cause)
}

// ask repeats a request while its workers are killed. The error is a postmortem.Death only
// if the target is to blame: for a signal, that takes many workers in a row that were killed
// at this request, and then one that stays alive while it is idle for as long.
func (c *Client) ask(ctx context.Context, r request) (reply, error) {
	var exposed time.Duration
	for inARow := 1; ; inARow++ {
		if err := c.ready(ctx); err != nil {
			return reply{}, err
		}
		start := time.Now()
		last, err := c.exchange(ctx, r, nil)
		died := killed(err)
		if died == nil {
			return last, err
		}
		if err := c.countKill(died, inARow); err != nil {
			return reply{}, err
		}
		if exposed += time.Since(start); inARow%suspectKills > 0 {
			continue
		}
		if err := c.idle(ctx, min(exposed, longestIdle)); err == nil {
			c.kills -= inARow
			return reply{}, died
		} else if killed(err) == nil {
			return reply{}, err
		}
		c.kills++
	}
}

// idle leaves a worker alone for a time, and then sees whether it answers.
func (c *Client) idle(ctx context.Context, d time.Duration) error {
	if _, err := c.Hello(ctx); err != nil {
		return err
	}
	select {
	case <-time.After(d):
	case <-ctx.Done():
		return ctx.Err()
	}
	_, err := c.exchange(ctx, request{Batch: &Batch{}}, nil)
	return err
}
