package run_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/kubernetes"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// asker is a toy that starts by asking for a kind that the cluster lacks.
type asker struct {
	toy
	refused func(context.Context, error) error
}

func (a asker) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	err := kubernetes.NewForConfigOrDie(env.Config).RESTClient().Get().AbsPath("/apis/example.org/v1/things").Do(ctx).Error()
	if err := a.refused(ctx, err); err != nil {
		return nil, err
	}
	return a.toy.Start(ctx, env)
}

func TestUnservedRequestsReachTheUser(t *testing.T) {
	const name = "GET /apis/example.org/v1/things (no such resource)"
	var total run.Stats
	total.Add(play(t, asker{binder, func(context.Context, error) error { return nil }}, "restart").Stats)
	if lines := total.UnservedLines(); !slices.Equal(lines, []string{"not served by the simulated cluster: 2 of " + name}) {
		t.Errorf("got %q", lines)
	}
	if reason := total.ProvedNothing(nil); !strings.Contains(reason, name) {
		t.Errorf("it proved nothing since %q", reason)
	}
	for how, refused := range map[string]func(context.Context, error) error{
		"fails":          func(_ context.Context, err error) error { return err },
		"waits for ever": func(ctx context.Context, err error) error { <-ctx.Done(); return err },
	} {
		result, err := (&run.Runner{Target: asker{binder, refused}, Rules: judge.All()}).Run(parse(t, "pod a"))
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("a start that %s gave %v, and the findings %v", how, err, result.Findings)
		}
	}
}
