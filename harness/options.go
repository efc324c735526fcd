package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/client-go/kubernetes"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/invariants"
)

// Option changes what is generated or checked.
type Option struct{ apply func(*settings) error }

type settings struct {
	*search.Suite
	scenarios int
	seed      int64
	gens      []stepGen
}

func configure(t target.Target, options []Option) (*settings, error) {
	if t == nil {
		return nil, errors.New("harness: the target is nil")
	}
	s := &settings{Suite: search.NewSuite(t), scenarios: 200, seed: 1}
	for _, option := range options {
		if option.apply == nil {
			continue
		}
		if err := option.apply(s); err != nil {
			return nil, run.InputError{Cause: err}
		}
	}
	return s, nil
}

// WithRule adds a rule.
func WithRule(rule invariants.Rule) Option {
	return Option{func(s *settings) error {
		if err := s.AddRule(rule); err != nil {
			return fmt.Errorf("harness.WithRule: %w", err)
		}
		s.OwnRules = append(s.OwnRules, rule.Name)
		return nil
	}}
}

// WithoutRule drops a rule.
func WithoutRule(name string) Option {
	return Option{func(s *settings) error {
		i := slices.IndexFunc(s.Rules, func(r judge.Rule) bool { return r.Name == name })
		if i < 0 {
			return fmt.Errorf("harness.WithoutRule: there is no rule %q", name)
		}
		s.Rules = slices.Delete(s.Rules, i, i+1)
		return nil
	}}
}

// WithStep adds a kind of step. It must do the same for the same choice, which is from
// 0 to 255. An error only means that the step did nothing, as when its object is missing.
func WithStep(name string, step func(ctx context.Context, client kubernetes.Interface, choice int) error) Option {
	if step == nil {
		return WithClusterStep(name, nil)
	}
	return WithClusterStep(name, func(ctx context.Context, cluster target.Cluster, choice int) error {
		return step(ctx, cluster.Client, choice)
	})
}

// WithClusterStep is WithStep for a step that may touch any resource.
func WithClusterStep(name string, step func(ctx context.Context, cluster target.Cluster, choice int) error) Option {
	return Option{func(s *settings) error {
		if name == "" || step == nil || s.Custom[name] != nil {
			return fmt.Errorf("harness.WithStep: the step %q needs a function and a name of its own", name)
		}
		if s.Custom == nil {
			s.Custom = map[string]run.CustomStep{}
		}
		s.Custom[name], s.Generate.CustomSteps = step, append(s.Generate.CustomSteps, name)
		return nil
	}}
}

// WithController runs a controller beside the scheduler in each scenario, until its context ends. It
// lives through the scheduler's restarts. A panic, or an error before that end, is a finding.
func WithController(controller func(context.Context, target.Cluster) error) Option {
	return Option{func(s *settings) error {
		if controller == nil {
			return errors.New("harness.WithController: the controller is nil")
		}
		s.Controllers = append(s.Controllers, controller)
		return nil
	}}
}

// WithSettleTime makes each settle last at least this long in virtual time, for a
// scheduler that does work on timers of its own.
func WithSettleTime(d time.Duration) Option {
	return Option{func(s *settings) error {
		if s.SettleTime = d; d < 0 || d > time.Hour {
			return fmt.Errorf("harness.WithSettleTime: %v is not between 0 and an hour", d)
		}
		return nil
	}}
}

// WithKnown adds a file of findings that do not fail the test.
func WithKnown(path string) Option {
	return Option{func(s *settings) error {
		s.KnownFiles = append(s.KnownFiles, path)
		return nil
	}}
}

// WithoutBuiltinKnown drops the target's own list of known findings.
func WithoutBuiltinKnown() Option {
	return Option{func(s *settings) error {
		s.NoBuiltinKnown = true
		return nil
	}}
}

// WithScenarios sets how many scenarios Check runs, and from which seed. The default is
// 200 from seed 1.
func WithScenarios(count int, seed int64) Option {
	return Option{func(s *settings) error {
		if s.scenarios, s.seed = count, seed; count < 1 {
			return errors.New("harness.WithScenarios: the count must be at least 1")
		}
		return nil
	}}
}
