package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/run"
)

// Summary is summary.json.
type Summary struct {
	Version       int    `json:"version"`
	Target        string `json:"target"`
	TargetVersion string `json:"target_version,omitempty"`
	// Baseline names the scheduler and version of --baseline.
	Baseline    string `json:"baseline,omitempty"`
	Seed        uint64 `json:"seed"`
	Shard       Shard  `json:"shard,omitzero"`
	Race        bool   `json:"race"`
	LockControl bool   `json:"lock_control"`
	// NoLockControl says why lock control was wanted and could not be had.
	NoLockControl string `json:"no_lock_control,omitempty"`
	Interrupted   bool   `json:"interrupted,omitempty"`
	// ProvedNothing says why a run without findings is no evidence.
	ProvedNothing string `json:"proved_nothing,omitempty"`
	// Incomplete names each shard that a merge found missing or cut off.
	Incomplete []string `json:"incomplete,omitempty"`
	// Setup is nil in a summary of format 1 that was written without it.
	Setup *Setup `json:"setup,omitempty"`
	// Searches lists the searches that the figures come from: one, unless the summary is merged.
	Searches []Search `json:"searches,omitempty"`
	// Corpus is the corpus folder, from the summary's.
	Corpus string `json:"corpus,omitempty"`

	Scenarios int `json:"scenarios"`
	// Independent counts the scenarios that were judged to their end, and were not made from another.
	Independent    int     `json:"independent_scenarios"`
	Steps          int     `json:"steps"`
	ElapsedSeconds float64 `json:"elapsed_seconds"`
	// IdentifyingSeconds is the part of the elapsed time that went into telling whether hits were new.
	IdentifyingSeconds float64  `json:"identifying_seconds,omitempty"`
	Binds              int      `json:"binds"`
	Evictions          int      `json:"evictions"`
	NotChecked         []string `json:"not_checked"`
	run.Stats
	// Coverage is nil for a build that has no counters.
	Coverage *Coverage `json:"coverage,omitempty"`
	Findings []Finding `json:"findings"`
	// FoundWhileShrinking holds findings that no scenario of the search showed. They are
	// kept apart since, unlike the rest, they depend on how the search was split.
	FoundWhileShrinking []Finding `json:"found_while_shrinking,omitempty"`
	// Fixed holds the findings of the baseline that the change no longer has.
	Fixed []Finding `json:"fixed,omitempty"`
	// StaleKnown holds the entries of the user's known lists that nothing matched.
	StaleKnown []string `json:"stale_known,omitempty"`
}

// Setup is what, beside the target's name and version, runs must share to be added up.
type Setup struct {
	// Required lists the rules that --rule has named.
	Required     []string        `json:"required_rules,omitempty"`
	Plugins      []string        `json:"plugins,omitempty"`
	Defects      []string        `json:"defects,omitempty"`
	FeatureGates map[string]bool `json:"feature_gates,omitempty"`
	// Config is a digest of the scheduler's configuration.
	Config string `json:"config_digest,omitempty"`
}

// Search tells which scenarios a run has taken.
type Search struct {
	Seed  uint64 `json:"seed"`
	Shard Shard  `json:"shard,omitzero"`
	// Input is a digest of the starting state and of the options that shape scenarios.
	Input string `json:"input_digest,omitempty"`
}

// Unchecked says that a rule which was asked for by name, or is the user's, gave no verdict, or returns "".
func (s Summary) Unchecked() string {
	for _, rule := range ptr.Deref(s.Setup, Setup{}).Required {
		if slices.Contains(s.NotChecked, rule) {
			return "the rule " + rule + ", which --rule names, was not checked"
		}
	}
	for _, rule := range s.ownRules() {
		if slices.Contains(s.NotChecked, rule) {
			return "your rule " + rule + " reached no verdict"
		}
	}
	return ""
}

// Shortfall says why a run without new findings is no pass, or returns "".
func (s Summary) Shortfall() string {
	if s.Interrupted {
		return cmp.Or(s.ProvedNothing, "it was interrupted")
	}
	return cmp.Or(s.ProvedNothing, strings.Join(s.Incomplete, "; "))
}

// All returns every finding.
func (s Summary) All() []Finding { return slices.Concat(s.Findings, s.FoundWhileShrinking) }

// New returns the findings that are not known.
func (s Summary) New() []Finding {
	return slices.DeleteFunc(s.All(), func(f Finding) bool { return f.Known })
}

// Scheduler names the target and its version.
func (s Summary) Scheduler() string { return strings.TrimSpace(s.Target + " " + s.TargetVersion) }

// Finding is one signature in a Summary.
type Finding struct {
	Rule      string `json:"rule"`
	Signature string `json:"signature"`
	// Needs repeats the end of the signature.
	Needs   []string `json:"needs,omitempty"`
	Message string   `json:"message"`
	Known   bool     `json:"known"`
	// KnownAs says why it is known. Name and Link are those of a known entry.
	KnownAs finding.ExcuseKind `json:"known_as,omitempty"`
	Name    string             `json:"name,omitempty"`
	Link    string             `json:"link,omitempty"`
	// Repro is relative to the summary's folder.
	Repro            string  `json:"repro"`
	Steps            int     `json:"steps"`
	Hits             int     `json:"hits"`
	FirstSeenSeconds float64 `json:"first_seen_seconds"`
	Reproduced       int     `json:"reproduced"`
	Attempts         int     `json:"attempts"`
	WithoutPlugins   *bool   `json:"fails_without_plugins,omitempty"`
	// Variants holds repros of hits that need other things besides. They may be other bugs.
	Variants []string `json:"variants,omitempty"`
}

// Text says what a campaign exercised and how it ended.
func (s Summary) Text() string {
	var out strings.Builder
	line := func(format string, args ...any) { out.WriteString(Printable(fmt.Sprintf(format, args...)) + "\n") }
	rate, decimals := float64(s.Scenarios)/max(s.ElapsedSeconds, 1e-3), 0
	if rate < 10 {
		decimals = 1
	}
	line("%d scenarios of %s in %.1fs (%.*f a second), seed %d", s.Scenarios, s.Scheduler(), s.ElapsedSeconds, decimals, rate, s.Seed)
	if len(s.Counts) > 0 {
		line("exercised: %s", counts(s.Counts))
	}
	for _, plugin := range slices.Sorted(maps.Keys(s.Plugins)) {
		line("plugin %s: %s", plugin, counts(s.Plugins[plugin]))
	}
	for _, rule := range s.ownRules() {
		tally := s.Verdicts[rule]
		line("rule %s: %d held, %d violated, %d undecided", rule, tally.Holds, tally.Violated, tally.Undecided)
	}
	for _, text := range slices.Concat(s.Coverage.lines(), s.UnservedLines()) {
		line("%s", text)
	}
	if len(s.NotChecked) > 0 {
		line("not checked: %s", strings.Join(s.NotChecked, ", "))
	}
	for _, signature := range s.StaleKnown {
		line("stale known entry, which nothing matched: %s", signature)
	}
	for _, fault := range s.Incomplete {
		line("incomplete: %s", fault)
	}
	for _, f := range s.All() {
		switch f.KnownAs {
		case finding.Upstream:
			line("a bug of %s, not of your plugins: %s", s.Scheduler(), f.Signature)
		case finding.Before:
			line("there before the change: %s", f.Signature)
		}
	}
	for _, f := range s.Fixed {
		line("fixed by the change: %s", f.Signature)
	}
	fresh := len(s.New())
	line("findings: %d new, %d known", fresh, len(s.All())-fresh)
	if fresh == 0 && s.Shortfall() == "" {
		line("PASS: %s", s.confidence())
	}
	return out.String()
}

// confidence goes by the plugin or the rule of the user's that the fewest scenarios have reached.
func (s Summary) confidence() string {
	n, trials := s.Independent, "independent scenarios"
	for _, subject := range slices.Sorted(maps.Keys(s.Reached)) {
		if s.Reached[subject] < n {
			n, trials = s.Reached[subject], "independent scenarios that reached "+subject
		}
	}
	if n == 0 {
		return "there were no " + trials + ", so no confidence can be stated"
	}
	return Confidence(n, trials)
}

func (s Summary) ownRules() (names []string) {
	for _, subject := range slices.Sorted(maps.Keys(s.Reached)) {
		if name, ok := strings.CutPrefix(subject, run.ReachedRule); ok {
			names = append(names, name)
		}
	}
	return names
}

// Confidence says how common a bug can be that none of n trials showed.
func Confidence(n int, trials string) string {
	rate := 1 - math.Pow(0.05, 1/float64(max(n, 1)))
	return fmt.Sprintf("%d %s would have shown, with 95%% confidence, a bug that hits %.2g%% of them; a rarer one may remain", n, trials, 100*rate)
}

func counts(figures map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		parts = append(parts, fmt.Sprint(figures[name], " ", name))
	}
	return strings.Join(parts, ", ")
}
