package finding_test

import (
	"slices"
	"testing"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/run"
)

func TestShrinkingLeavesNothingMoreToChance(t *testing.T) {
	for name, c := range map[string]struct {
		given, want []string
		lucky       func(s scenario.Scenario, run int) bool
	}{
		"a tie that the seed decides": {[]string{"a", "trigger", "tie-breaker", "b"}, []string{"trigger", "tie-breaker"}, func(s scenario.Scenario, _ int) bool { return s.Seed%2 == 0 }},
		"a tie that nothing decides":  {[]string{"a", "trigger", "tie-breaker", "b"}, []string{"trigger", "tie-breaker"}, func(_ scenario.Scenario, run int) bool { return run%5 > 0 }},
		"luck from the start":         {[]string{"a", "trigger", "b"}, []string{"trigger"}, func(s scenario.Scenario, _ int) bool { return s.Seed%2 == 0 }},
	} {
		runs := 0
		in := on(func(s scenario.Scenario, _ run.Variant) bool {
			runs++
			return has(s, "trigger") && (has(s, "tie-breaker") || c.lucky(s, runs))
		})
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
