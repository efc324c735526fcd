// Command benchbugs measures how long a search takes to find each known bug of
// kube-scheduler, with no starting state and no corpus. It prints a Markdown table.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/output/report"
)

type options struct {
	stress, out, releases, extra string
	seeds                        int
	duration                     time.Duration
	blind                        bool
}

func main() {
	var o options
	flag.StringVar(&o.stress, "stress", "stress", "the stress command")
	flag.StringVar(&o.out, "out", "findings/bench-bugs", "a folder for modules and campaigns")
	flag.StringVar(&o.releases, "releases", "v1.35.4,v1.36.3,v1.37.2", "the Kubernetes releases")
	flag.StringVar(&o.extra, "flags", "", "more flags for stress run, such as --race")
	flag.IntVar(&o.seeds, "seeds", 5, "how many campaigns to take the median of")
	flag.DurationVar(&o.duration, "duration", 3*time.Minute, "how long each campaign searches")
	flag.BoolVar(&o.blind, "blind", false, "also measure a search with no guidance")
	flag.Parse()
	list, err := known.Load(filepath.Join("targets", "kube", "known.yaml"))
	for release := range strings.SplitSeq(o.releases, ",") {
		if err == nil {
			err = o.measure(release, list.For(release))
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (o options) measure(release string, list known.List) error {
	module := filepath.Join(o.out, release)
	if _, err := os.Stat(filepath.Join(module, "go.sum")); err != nil {
		if err := o.run("init", module, "--kubernetes", release, "--schedshake", "."); err != nil {
			return err
		}
	}
	modes := []string{"guided"}
	if o.blind {
		modes = append(modes, "blind")
	}
	// firsts holds the seconds to the first find, by mode and seed and then by bug.
	firsts := make([][]map[string]float64, len(modes))
	for seed := 1; seed <= o.seeds; seed++ {
		// The modes run side by side, so that whatever else the machine does slows both alike.
		var group sync.WaitGroup
		errs := make([]error, len(modes))
		for i, mode := range modes {
			group.Go(func() {
				dir := filepath.Join(o.out, fmt.Sprintf("%s-%s-%d", release, mode, seed))
				args := []string{"run", module, "--duration", o.duration.String(), "--seed", strconv.Itoa(seed), "--out", dir,
					"--workers", "1", "--blind=" + strconv.FormatBool(mode == "blind")}
				ran := errors.Join(os.RemoveAll(dir), o.run(append(args, strings.Fields(o.extra)...)...))
				found, err := firstFinds(dir)
				firsts[i], errs[i] = append(firsts[i], found), cmp.Or(ran, err)
			})
		}
		if group.Wait(); errors.Join(errs...) != nil {
			return errors.Join(errs...)
		}
	}
	fmt.Printf("\n%s, the median of %d campaigns of %v:\n\n| Bug | %s |\n|---|%s\n", release, o.seeds, o.duration, strings.Join(modes, " | "), strings.Repeat("---|", len(modes)))
	var bugs []string
	for _, entry := range list {
		if bug := entry.Name; !slices.Contains(bugs, bug) {
			bugs = append(bugs, bug)
			fmt.Printf("| %s |", bug)
			for _, campaigns := range firsts {
				fmt.Printf(" %s |", median(campaigns, bug))
			}
			fmt.Println()
		}
	}
	return nil
}

// run takes a finding that is not known for a result like any other.
func (o options) run(args ...string) error {
	cmd := exec.Command(o.stress, args...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		return fmt.Errorf("stress %s: %w", args[0], err)
	}
	return nil
}

func firstFinds(dir string) (map[string]float64, error) {
	data, err := os.ReadFile(filepath.Join(dir, "summary.json"))
	var summary report.Summary
	if err == nil {
		err = json.Unmarshal(data, &summary)
	}
	firsts := map[string]float64{}
	for _, finding := range summary.Findings {
		firsts[finding.Name] = min(cmp.Or(firsts[finding.Name], math.Inf(1)), finding.FirstSeenSeconds)
	}
	return firsts, err
}

// median counts a campaign that missed the bug as the slowest.
func median(campaigns []map[string]float64, bug string) string {
	var times []float64
	for _, found := range campaigns {
		if seconds, ok := found[bug]; ok {
			times = append(times, seconds)
		}
	}
	slices.Sort(times)
	if middle := len(campaigns) / 2; middle < len(times) {
		return fmt.Sprintf("%.1f s (%d of %d)", times[middle], len(times), len(campaigns))
	}
	return fmt.Sprintf("missed (%d of %d)", len(times), len(campaigns))
}
