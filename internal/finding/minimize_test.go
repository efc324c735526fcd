package finding_test

import (
	"context"
	"slices"
	"testing"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

func custom(names ...string) (steps []scenario.Step) {
	for _, name := range names {
		steps = append(steps, scenario.Step{Custom: &scenario.Custom{Name: name}})
	}
	return steps
}

func has(s scenario.Scenario, name string) bool {
	return slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.Custom != nil && step.Custom.Name == name })
}

func TestShrinkingLeavesNothingMoreToChance(t *testing.T) {
	violation := judge.Finding{Rule: "rule", Signature: "rule: broken"}
	for name, c := range map[string]struct {
		given, want []string
		lucky       func(s scenario.Scenario, run int) bool
	}{
		"a tie that the seed decides": {[]string{"a", "trigger", "tie-breaker", "b"}, []string{"trigger", "tie-breaker"}, func(s scenario.Scenario, _ int) bool { return s.Seed%2 == 0 }},
		"a tie that nothing decides":  {[]string{"a", "trigger", "tie-breaker", "b"}, []string{"trigger", "tie-breaker"}, func(_ scenario.Scenario, run int) bool { return run%5 > 0 }},
		"luck from the start":         {[]string{"a", "trigger", "b"}, []string{"trigger"}, func(s scenario.Scenario, _ int) bool { return s.Seed%2 == 0 }},
	} {
		runs := 0
		in := finding.Investigator{Resolve: func(_ context.Context, s scenario.Scenario) (scenario.Scenario, error) { return s, nil }, Run: func(_ context.Context, s scenario.Scenario, _ bool) (result run.Result, _ error) {
			if runs++; has(s, "trigger") && (has(s, "tie-breaker") || c.lucky(s, runs)) {
				result.Findings = []judge.Finding{violation}
			}
			return result, nil
		}}
		repro, err := in.Minimize(t.Context(), finding.Repro{Finding: violation, Scenario: scenario.Scenario{Steps: custom(c.given...)}})
		var got []string
		for _, step := range repro.Scenario.Steps {
			got = append(got, step.Custom.Name)
		}
		if err != nil || !slices.Equal(got, c.want) || repro.Reproduced != repro.Attempts {
			t.Errorf("%s: got %v, %d of %d (%v), want %v every time", name, got, repro.Reproduced, repro.Attempts, err, c.want)
		}
	}
}
