package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/tools/internal/race"
)

// fate is how far a mutant got towards being caught.
type fate string

const (
	noTrigger    fate = "no trigger"
	neverReached fate = "never reached"
	reached      fate = "reached"
	// masked says that it broke a rule, and that the finding was filed under a known bug.
	masked fate = "masked"
	caught fate = "caught"
)

// result is what one search made of a mutant. rule is the one that it broke, after so many seconds.
type result struct {
	fate    fate
	rule    string
	seconds float64
}

// score holds the results of a mutant's trigger, and of the first guided campaign, which knows nothing of it.
type score struct {
	mutant
	trigger, campaign result
	// times is by mode.
	times []race.Times
}

// outcome is the summary of one `stress run`, and where that is.
type outcome struct {
	report.Summary
	dir     string
	reached bool
}

func (o outcome) uncaught() result {
	if o.reached {
		return result{fate: reached}
	}
	return result{fate: neverReached}
}

func (o options) measure(m mutant) (s score, err error) {
	if s.mutant = m; o.triggers {
		s.trigger, err = o.trigger(m)
	}
	for _, mode := range race.Modes(o.without) {
		var times race.Times
		for i := 0; i < o.seeds && err == nil && o.duration > 0; i++ {
			var r result
			r, err = o.campaign(m, o.seed+i, mode)
			s.campaign, times = cmp.Or(s.campaign, r), append(times, cmp.Or(r.seconds, race.Missed))
		}
		if len(times) > 0 {
			s.times = append(s.times, times)
		}
	}
	return s, err
}

// trigger counts only what the scenario does not show with the mutant off.
func (o options) trigger(m mutant) (result, error) {
	path := filepath.Join(o.mutants, "triggers", m.Name+".yaml")
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return result{fate: noTrigger}, nil
	}
	once := []string{"--around", path, "--scenarios", "1"}
	on, err := o.search(m, true, "trigger", once...)
	best := on.uncaught()
	if err != nil || len(on.Findings) == 0 {
		return best, err
	}
	off, err := o.search(m, false, "control", once...)
	for _, f := range on.Findings {
		switch {
		case slices.ContainsFunc(off.Findings, func(other report.Finding) bool { return other.Signature == f.Signature }):
		case !f.Known:
			return result{fate: caught, rule: f.Rule}, err
		default:
			best = result{fate: masked, rule: f.Rule}
		}
	}
	return best, err
}

// campaign goes on with another seed if it was ended by a finding that the build has without the mutant.
func (o options) campaign(m mutant, seed int, mode race.Mode) (result, error) {
	best := result{fate: neverReached}
	for spent := time.Duration(0); spent < o.duration; seed += 1000 {
		on, err := o.search(m, true, fmt.Sprint("campaign-", seed, mode.Flag()), mode.Flag(), "--fail-fast", "--seed", strconv.Itoa(seed), "--duration", (o.duration - spent).String())
		if err != nil || len(on.New()) == 0 {
			return result{fate: max(best.fate, on.uncaught().fate)}, err
		}
		for _, f := range on.New() {
			off, err := o.search(m, false, "control", "--around", filepath.Join(on.dir, f.Repro), "--scenarios", "1")
			symptom := signature.Parse(f.Signature).Symptom
			if err != nil || !slices.ContainsFunc(off.All(), func(other report.Finding) bool { return signature.Parse(other.Signature).Symptom == symptom }) {
				return result{caught, f.Rule, spent.Seconds() + f.FirstSeenSeconds}, err
			}
		}
		best, spent = on.uncaught(), spent+time.Duration(on.ElapsedSeconds*float64(time.Second))
	}
	return best, nil
}

// search runs `stress run` on one worker, and keeps what it prints beside its summary.
func (o options) search(m mutant, on bool, name string, args ...string) (found outcome, err error) {
	if found.dir, err = filepath.Abs(filepath.Join(o.out, "runs", m.Name, name)); err != nil {
		return found, err
	}
	if err := errors.Join(os.RemoveAll(found.dir), os.MkdirAll(found.dir, 0o777)); err != nil {
		return found, err
	}
	note := filepath.Join(found.dir, "reached")
	cmd := exec.Command(o.stress, append([]string{
		"run", o.pkg, "--fuzz", cmp.Or(m.Fuzz, "FuzzKube"), "--workers", "1", "--out", found.dir, "--shrink-time", "1ms", "--keep-build", o.kept(),
	}, args...)...)
	if on {
		cmd.Env = append(cmd.Environ(), mutantVariable+"="+m.Name, reachedVariable+"="+note)
	}
	// Its exit code says nothing that the summary does not.
	printed, failure := cmd.CombinedOutput()
	data, err := os.ReadFile(filepath.Join(found.dir, "summary.json"))
	if err != nil {
		return found, fmt.Errorf("the %s of %s: %w\n%s", name, m.Name, cmp.Or(failure, err), printed)
	}
	_, missing := os.Stat(note)
	found.reached = missing == nil
	return found, errors.Join(json.Unmarshal(data, &found.Summary), atomicfile.Write(filepath.Join(found.dir, "output.txt"), printed))
}
