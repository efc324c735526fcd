package finding_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

func listing(t *testing.T, entries string) *finding.Known {
	t.Helper()
	list, err := known.Parse("list", []byte("version: 1\nknown: ["+entries+"]"))
	if err != nil {
		t.Fatal(err)
	}
	return &finding.Known{List: list}
}

// verdict returns "new", or the name or kind of the excuse.
func verdict(t *testing.T, in finding.Investigator, given finding.Repro) string {
	t.Helper()
	got, err := in.Excuse(t.Context(), given)
	if err == nil && got.Excuse == nil && in.MayReconsider(got.Finding) {
		got, err = in.Reconsider(t.Context(), got)
	}
	if err != nil {
		t.Fatal(err)
	} else if got.Excuse == nil {
		return "new"
	}
	return cmp.Or(got.Excuse.Name, string(got.Excuse.Kind))
}

const twoBugs = `{name: first, signature: "no-lost-pod: broken", needs: [custom a, custom b]}, {name: second, signature: "no-lost-pod: broken [needs custom c or custom d]"}`

func TestAHitIsAKnownBugOnlyIfItGoesAwayWithoutItsNeeds(t *testing.T) {
	in := failingWith([]string{"a", "b"}, []string{"c"}, []string{"d"}, []string{"fresh"})
	in.Known = listing(t, twoBugs)
	for steps, want := range map[string]string{
		"a b": "first", "x b y a": "first", "c": "second", "a d": "second", "c d": "second", "a b c": "second",
		"fresh": "new", "a fresh": "new", "a b fresh": "new", "a b c d fresh": "new",
	} {
		if got := verdict(t, in, hit(custom(strings.Fields(steps)...))); got != want {
			t.Errorf("%s: got %s, want %s", steps, got, want)
		}
	}
	in.Sought = signature.Parse("no-lost-pod: broken [needs custom c]")
	if sought, other := verdict(t, in, hit(custom("c"))), verdict(t, in, hit(custom("a", "b"))); sought != "new" || other != "first" {
		t.Errorf("while a fix is checked, its bug is %s and another is %s", sought, other)
	}
}

func TestShrinkingDoesNotSlideIntoAKnownBug(t *testing.T) {
	in := failingWith([]string{"c"}, []string{"x", "y", "z"})
	in.Known = listing(t, twoBugs)
	repro, err := in.Minimize(t.Context(), hit(custom("x", "y", "c", "z")))
	if want := "no-lost-pod: broken [needs custom x, custom y, custom z]"; err != nil || repro.Scenario.Finding != want {
		t.Errorf("got %q (%v), want %q", repro.Scenario.Finding, err, want)
	}
}

func TestABuiltInEntryEndsWithItsFix(t *testing.T) {
	for hasBug, want := range map[bool]string{true: "request-overflow", false: "new"} {
		in := on(func(s scenario.Scenario, variant run.Variant) bool {
			return has(s, "a") || hasBug && variant == run.Stock
		})
		in.Info.Name, in.Known = "kube-scheduler", listing(t, `{name: request-overflow, signature: "no-lost-pod: broken", needs: [custom a]}`)
		in.Known.List[0].BuiltIn = true
		if got := verdict(t, in, hit(custom("a"))); got != want {
			t.Errorf("where its repro fails is %t: got %s", hasBug, got)
		}
	}
}

func TestWhoseBug(t *testing.T) {
	for name, c := range map[string]struct {
		also     run.Variant
		released bool
		plugins  []string
		rule     string
		want     string
	}{
		"without the plugin": {run.WithoutPlugins, true, []string{"Mine"}, violation.Rule, "upstream"},
		"with a stand-in":    {run.StandIn, true, []string{"Mine"}, violation.Rule, "upstream"},
		"only with it":       {run.AsGiven, true, []string{"Mine"}, violation.Rule, "new"},
		"a working tree":     {run.WithoutPlugins, false, []string{"Mine"}, violation.Rule, "new"},
		"no plugin":          {run.WithoutPlugins, true, nil, violation.Rule, "new"},
		"a user's rule":      {run.WithoutPlugins, true, []string{"Mine"}, "mine", "new"},
	} {
		in := on(func(s scenario.Scenario, variant run.Variant) bool {
			return has(s, "a") && (variant == run.AsGiven || variant == c.also)
		})
		in.Info = target.Info{Released: c.released, Plugins: c.plugins}
		given := hit(custom("a"))
		given.Finding = judge.Finding{Rule: c.rule, Signature: violation.Signature}
		if got := verdict(t, in, given); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestABaselineExcusesWhatItHasToo(t *testing.T) {
	pausedAt := func(point string, points ...string) finding.Investigator {
		return on(func(s scenario.Scenario, _ run.Variant) bool {
			return has(s, "a") && slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.Pause != nil && step.Pause.At == point })
		}, points...)
	}
	paused := append([]scenario.Step{{Pause: &scenario.Pause{At: "Lock in q.new"}}}, custom("a")...)
	byAccident := on(func(s scenario.Scenario, _ run.Variant) bool { return has(s, "a") && !has(s, "detour") })
	for name, c := range map[string]struct {
		now, before finding.Investigator
		steps       []scenario.Step
		want        string
	}{
		"the same":                  {failingWith([]string{"a"}), failingWith([]string{"a"}), custom("a"), "baseline"},
		"brought in":                {failingWith([]string{"a"}), failingWith(), custom("a"), "new"},
		"it needs less than before": {failingWith([]string{"c"}), failingWith([]string{"c", "b"}), custom("c"), "new"},
		"a renamed function":        {pausedAt("Lock in q.new", "Lock in q.x", "Lock in q.new"), pausedAt("Lock in q.old", "Lock in q.x", "Lock in q.old"), paused, "baseline"},
		"a moved window":            {pausedAt("Lock in q.new", "Lock in q.x", "Lock in q.new"), pausedAt("Lock in q.x", "Lock in q.x", "Lock in q.new"), paused, "baseline"},
		"a new window":              {pausedAt("Lock in q.new", "Lock in q.x", "Lock in q.new"), pausedAt("none", "Lock in q.x"), paused, "new"},
		"another course":            {failingWith([]string{"a"}), byAccident, custom("detour", "a"), "baseline"},
		"an old bug hides in it":    {failingWith([]string{"a"}, []string{"x", "detour"}), byAccident, custom("a", "x", "detour"), "new"},
	} {
		// The list plays no part.
		c.now.Baseline, c.now.Known = &c.before, listing(t, twoBugs)
		if got := verdict(t, c.now, hit(c.steps)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestHitsOfOneSymptomAreToldApart(t *testing.T) {
	in := failingWith([]string{"a"}, []string{"x", "y", "p"}, []string{"x", "y", "q"})
	var hits []finding.Repro
	for _, steps := range []string{"a", "a b", "b a", "a x", "x y p", "x y q b", "a x y p"} {
		hits = append(hits, hit(custom(strings.Fields(steps)...)))
	}
	bugs, err := in.Identify(t.Context(), hits)
	var got []string
	for _, bug := range bugs {
		got = append(got, fmt.Sprint(bug.Hits, bug.Needs, len(bug.Variants)))
	}
	if want := []string{"4 [custom a] 0", "3 [custom x custom y] 1"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestAHitThatGoesAwayInTimeIsNoFinding(t *testing.T) {
	in := failingWith([]string{"lasting"})
	for step, want := range map[string]string{"lasting": "new", "fleeting": "passing"} {
		early := hit(custom(step))
		early.Brisk = true
		if got := verdict(t, in, early); got != want {
			t.Errorf("%s: got %s, want %s", step, got, want)
		}
	}
	// Where a run may not repeat, one that passes shows nothing.
	unsure := hit(custom("fleeting"))
	unsure.Brisk, in.Build.Locks = true, false
	if got := verdict(t, in, unsure); got != "new" {
		t.Errorf("without lock control: got %s", got)
	}
}
