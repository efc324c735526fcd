package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/binary/postmortem"
	"github.com/schedshake/schedshake/internal/coverage"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// Client drives one worker, and replaces its process when that dies or wears out. It
// is for one goroutine at a time.
type Client struct {
	Command Command
	Setup   search.Setup

	hello   search.Description
	process *process
	// warmed counts the process's warm-up scenarios. cold says that one of those ends
	// the process, so that they are not tried again.
	warmed int
	cold   bool
	// kills counts the processes that something outside has killed.
	kills int
}

// Close ends the worker.
func (c *Client) Close() {
	if c.process != nil {
		c.process.stop()
		c.process = nil
	}
}

// Hello starts the worker if need be, and describes it.
func (c *Client) Hello(ctx context.Context) (search.Description, error) {
	for try := 1; c.process == nil; try++ {
		var err error
		if c.process, err = startProcess(c.Command); err != nil {
			return search.Description{}, err
		}
		c.warmed = 0
		last, err := c.exchange(ctx, request{Setup: &c.Setup}, nil)
		var died *postmortem.Death
		switch {
		case errors.As(err, &died) && died.Signaled:
			if err := c.countKill(died, try); err != nil {
				return search.Description{}, err
			}
		case died != nil && c.Command.Launches:
			return search.Description{}, fmt.Errorf("a worker ended as it started: %s", died.Text)
		case died != nil:
			return search.Description{}, fmt.Errorf("the fuzz function ended without calling harness.Fuzz: %s", died.Text)
		case err != nil:
			c.Close()
			return search.Description{}, err
		default:
			c.hello = *last.Hello
		}
	}
	return c.hello, nil
}

func (c *Client) exchange(ctx context.Context, r request, interim func(reply)) (reply, error) {
	last, err := c.process.ask(ctx, r, interim)
	switch {
	case err != nil:
		c.process = nil
		return last, err
	case last.Retire && r.Setup == nil:
		c.Close()
	}
	if last.BadInput {
		return last, run.InputError{Cause: errors.New(last.Error)}
	} else if last.Error != "" {
		return last, errors.New(last.Error)
	}
	return last, nil
}

const (
	// warmUps is enough scenarios to reach most of a scheduler's lazy initialisation,
	// which orders goroutines: it would hide races, and make a first run unlike the rest.
	warmUps = 6
	// warmUpKills is how often warming up begins again before one process goes without.
	warmUpKills = 3
)

// ready makes sure of a process that can run scenarios.
func (c *Client) ready(ctx context.Context) error {
	for kills := 0; ; {
		hello, err := c.Hello(ctx)
		if kills == warmUpKills {
			c.warmed = warmUps
		}
		if err != nil || !hello.Race && !hello.Locks || c.Command.Launches || c.cold || c.warmed == warmUps {
			return err
		}
		s := generate.FromSeed(generate.Config{Steps: 40}, uint64(c.warmed), generate.Faulty)
		s.FeatureGates = c.Setup.Settings.FeatureGates
		c.warmed++
		// Only its side effects count.
		if _, err := c.exchange(ctx, request{Run: &s}, nil); killed(err) != nil {
			kills, c.kills = kills+1, c.kills+1
		} else {
			c.cold = c.process == nil
		}
	}
}

// Run runs one scenario. The death of the process is a result like any other.
func (c *Client) Run(ctx context.Context, s scenario.Scenario, variant run.Variant) (run.Result, error) {
	return c.result(c.ask(ctx, request{Run: &s, Variant: variant}))
}

// Hits is Run, and also lists the points that were hit.
func (c *Client) Hits(ctx context.Context, s scenario.Scenario, variant run.Variant) (run.Result, error) {
	return c.result(c.ask(ctx, request{Run: &s, Variant: variant, WithHits: true}))
}

// Resolve returns a scenario with the objects that it refers to.
func (c *Client) Resolve(ctx context.Context, s scenario.Scenario) (scenario.Scenario, error) {
	last, err := c.ask(ctx, request{Resolve: &s})
	if err != nil {
		return s, err
	}
	return *last.Scenario, nil
}

// Blocks returns those of the code that has coverage counters.
func (c *Client) Blocks(ctx context.Context) (coverage.Profile, error) {
	last, err := c.ask(ctx, request{Blocks: true})
	return last.Blocks, err
}

func (c *Client) result(last reply, err error) (run.Result, error) {
	if died := new(postmortem.Death); errors.As(err, &died) {
		return c.judge(died)
	} else if err != nil {
		return run.Result{}, err
	}
	last.Result.Hits = last.Hits
	return *last.Result, nil
}

func (c *Client) judge(died *postmortem.Death) (run.Result, error) {
	text := c.hello.Private.Scrubber()(died.Text)
	if c.Command.Launches {
		// The scheduler was another process, so this says nothing about it.
		cause, _, _ := strings.Cut(text, "\n")
		result := run.Result{History: &history.History{}, Inconclusive: "its worker ended: " + cause}
		result.CountInconclusive()
		return result, nil
	}
	rules := slices.DeleteFunc(judge.All(), func(rule judge.Rule) bool {
		return rule.Name != "no-crash" || !slices.Contains(c.hello.Checked, rule.Name)
	})
	return run.JudgeDeath(&history.History{Crash: text}, rules), run.Unfit(text)
}
