package worker

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run"
)

// mortal returns a client whose workers kill themselves at a request if a shell condition
// holds. In that, $request is the request and $life counts the workers from 1.
func mortal(t *testing.T, condition string) *Client {
	script := fmt.Sprintf(`echo >>lives; life=$(($(wc -l <lives)))
has() { case $request in *"$1"*) ;; *) return 1;; esac; }
while read -r request <&3; do
	if %s; then kill -9 $$; fi
	echo '{"Done": true, "Hello": {"Checked": ["no-crash"], "Race": true}, "Result": {}}' >&4
done`, condition)
	c := &Client{Command: Command{Path: "/bin/sh", Args: []string{"-c", script}, Dir: t.TempDir()}}
	t.Cleanup(c.Close)
	return c
}

func TestOnlyKillsThatFollowTheScenarioAreAFinding(t *testing.T) {
	for _, test := range []struct {
		name, condition string
		kills           int
		outcome         string
	}{
		{"at the start", `[ $life -le 20 ]`, 20, ""},
		{"in the scenario, for a while", `has marked && [ $life -le 7 ]`, 7, ""},
		{"while idle too", `{ has marked || has Batch; } && [ $life -le 12 ]`, 12, ""},
		{"while warming up", `has Run && [ $life -le 2 ]`, 2, ""},
		{"in the scenario, always", `has marked`, 0, "no-crash: exit"},
		{"everywhere, always", `true`, mostKills, "50 workers in a row were killed (exit by signal: killed): the machine may be out of memory"},
	} {
		c := mortal(t, test.condition)
		// A shell reads a byte at a time, so only the one case pays for warming up.
		c.cold = !strings.Contains(test.name, "warming")
		result, err := c.Run(t.Context(), scenario.Scenario{Finding: "marked"}, run.AsGiven)
		outcome := ""
		if err != nil {
			outcome = err.Error()
		}
		for _, finding := range result.Findings {
			outcome += finding.Signature
		}
		if kills := c.TakeKills(); outcome != test.outcome || kills != test.kills {
			t.Errorf("%s: got %q after %d kills, want %q after %d", test.name, outcome, kills, test.outcome, test.kills)
		}
		if !c.cold && c.warmed != warmUps || c.cold == strings.Contains(test.name, "warming") {
			t.Errorf("%s: the worker ran %d warm-up scenarios", test.name, c.warmed)
		}
	}
}
