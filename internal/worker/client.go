package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/postmortem"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/invariants"
)

// Client drives one worker, and replaces its process when that dies or wears out. It
// is for one goroutine at a time.
type Client struct {
	Command Command
	Setup   Setup

	hello   Hello
	process *process
	// cold says that warming up ends the process, so that it is not tried again.
	cold, warm bool
}

// Close ends the worker.
func (c *Client) Close() {
	if c.process != nil {
		c.process.stop()
		c.process = nil
	}
}

// retries is how often we try again when something outside kills a worker.
const retries = 3

// Hello starts the worker if need be, and describes it.
func (c *Client) Hello(ctx context.Context) (Hello, error) {
	for try := 0; c.process == nil; try++ {
		var err error
		if c.process, err = startProcess(c.Command); err != nil {
			return Hello{}, err
		}
		c.warm = false
		last, err := c.exchange(ctx, request{Setup: &c.Setup}, nil)
		var died *postmortem.Death
		switch {
		case errors.As(err, &died) && died.Signaled && try < retries:
		case died != nil && c.Command.Launches:
			return Hello{}, fmt.Errorf("a worker ended as it started: %s", died.Text)
		case died != nil:
			return Hello{}, fmt.Errorf("the fuzz function ended without calling harness.Fuzz: %s", died.Text)
		case err != nil:
			c.Close()
			return Hello{}, err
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

// warmUps is enough scenarios to reach most of a scheduler's lazy initialisation,
// which orders goroutines: it would hide races, and make a first run unlike the rest.
const warmUps = 6

func (c *Client) ask(ctx context.Context, r request, interim func(reply)) (reply, error) {
	hello, err := c.Hello(ctx)
	for seed := uint64(0); err == nil && (hello.Race || hello.Locks) && !c.Command.Launches && !c.warm && !c.cold && r.Make == nil; seed++ {
		s := generate.FromSeed(generate.Config{Steps: 40}, seed, generate.Stormy)
		s.FeatureGates = c.Setup.Settings.FeatureGates
		_, _ = c.exchange(ctx, request{Run: &s}, nil) // Only its side effects count.
		c.warm, c.cold = seed+1 == warmUps, c.process == nil
		hello, err = c.Hello(ctx)
	}
	if err != nil {
		return reply{}, err
	}
	return c.exchange(ctx, r, interim)
}

// Run runs one scenario. The death of the process is a result like any other.
func (c *Client) Run(ctx context.Context, s scenario.Scenario, withoutPlugins bool) (run.Result, error) {
	for try := 0; ; try++ {
		last, err := c.ask(ctx, request{Run: &s, WithoutPlugins: withoutPlugins}, nil)
		var died *postmortem.Death
		switch {
		case err == nil:
			return *last.Result, nil
		case !errors.As(err, &died):
			return run.Result{}, err
		case !died.Signaled || try == retries:
			return c.judge(died), nil
		}
	}
}

func (c *Client) judge(died *postmortem.Death) run.Result {
	if c.Command.Launches {
		// The scheduler was another process, so this says nothing about it.
		cause, _, _ := strings.Cut(died.Text, "\n")
		result := run.Result{History: &history.History{}, Inconclusive: "its worker ended: " + cause}
		result.Stats.Count("inconclusive scenarios", 1)
		result.Stats.Count("inconclusive since "+result.Inconclusive, 1)
		return result
	}
	rules := slices.DeleteFunc(invariants.All(), func(rule invariants.Rule) bool {
		return rule.Name != "no-crash" || !slices.Contains(c.hello.Checked, rule.Name)
	})
	return run.Judge(&history.History{Crash: died.Text}, rules)
}

// Listener hears what a search does.
type Listener interface {
	// Started is called before each scenario, with its length.
	Started(steps int)
	Found(Found)
	Exercised(run.Stats)
}

// Search runs a batch, through as many processes as that takes.
func (c *Client) Search(ctx context.Context, batch Batch, listener Listener) error {
	for idle := 0; batch.First < batch.End; {
		var current *recipe
		last, err := c.ask(ctx, request{Batch: &batch}, func(r reply) {
			if r.Starting != nil {
				current = r.Starting
				listener.Exercised(*r.Stats)
				listener.Started(current.Steps)
			} else if r.Found != nil {
				listener.Found(*r.Found)
			}
		})
		var died *postmortem.Death
		switch {
		case errors.As(err, &died) && current != nil:
			err = c.blame(ctx, *current, died, listener)
		case died != nil && idle < retries:
			idle++
			continue
		case err == nil:
			listener.Exercised(*last.Stats)
		}
		if err != nil || current == nil {
			return err
		}
		batch.First = current.Index + 1
	}
	return nil
}

// blame reports the scenario that a worker died in. If the worker was killed, the
// scenario runs again, and is to blame only if that keeps happening.
func (c *Client) blame(ctx context.Context, r recipe, died *postmortem.Death, listener Listener) error {
	last, err := c.ask(ctx, request{Make: &r}, nil)
	for try := 0; errors.As(err, new(*postmortem.Death)) && try < retries; try++ {
		last, err = c.ask(ctx, request{Make: &r}, nil)
	}
	if err != nil {
		return err
	}
	result := c.judge(died)
	if died.Signaled {
		if result, err = c.Run(ctx, *last.Scenario, false); err != nil {
			return err
		}
		result.Stats.Count("workers killed from outside", 1)
	}
	listener.Exercised(result.Stats)
	for _, finding := range result.Findings {
		listener.Found(Found{Finding: finding, Scenario: last.Scenario})
	}
	return nil
}
