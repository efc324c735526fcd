// Command benchbugs measures how long a search takes to find each known bug of
// kube-scheduler, with no starting state and no corpus. It prints a Markdown table.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/client-go/util/workqueue"

	"github.com/schedshake/schedshake/internal/build"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/tools/internal/race"
)

type options struct {
	stress, out, releases, extra, without string
	seeds                                 int
	duration                              time.Duration
}

func main() {
	var o options
	flag.StringVar(&o.stress, "stress", "stress", "the stress command")
	flag.StringVar(&o.out, "out", "findings/bench-bugs", "a folder for modules and campaigns")
	flag.StringVar(&o.releases, "releases", "v1.35.4,v1.36.3,v1.37.2", "the Kubernetes releases")
	flag.StringVar(&o.extra, "flags", "", "more flags for stress run, such as --race")
	flag.IntVar(&o.seeds, "seeds", 5, "how many campaigns to take the median of")
	flag.DurationVar(&o.duration, "duration", 3*time.Minute, "how long each campaign searches, on one worker")
	flag.StringVar(&o.without, "without", "", race.Usage)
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
	if err := os.RemoveAll(module + ".test" + build.KeptSources); err != nil {
		return err
	}
	if _, err := o.search(module, "build", "--scenarios", "20"); err != nil {
		return err
	}
	modes := race.Modes(o.without)
	// The modes of one seed run side by side, so that whatever else the machine does slows them alike.
	firsts, errs := make([]map[string]float64, o.seeds*len(modes)), make([]error, o.seeds*len(modes))
	workqueue.ParallelizeUntil(context.Background(), runtime.GOMAXPROCS(0), len(firsts), func(i int) {
		seed, mode := strconv.Itoa(1+i/len(modes)), modes[i%len(modes)]
		firsts[i], errs[i] = o.search(module, fmt.Sprint(i%len(modes), "-", seed), "--duration", o.duration.String(), "--seed", seed, mode.Flag())
	})
	fmt.Printf("\n%s, the median of %d campaigns of %v:\n\n| Bug |", release, o.seeds, o.duration)
	for _, mode := range modes {
		fmt.Printf(" %s |", mode)
	}
	fmt.Printf("\n|---|%s\n", strings.Repeat("---|", len(modes)))
	var bugs []string
	var rows [][]race.Times
	for _, entry := range list {
		if slices.Contains(bugs, entry.Name) {
			continue
		}
		row := make([]race.Times, len(modes))
		for i, found := range firsts {
			row[i%len(modes)] = append(row[i%len(modes)], cmp.Or(found[entry.Name], race.Missed))
		}
		bugs, rows = append(bugs, entry.Name), append(rows, row)
		fmt.Printf("| %s |", entry.Name)
		for _, times := range row {
			fmt.Printf(" %s |", times)
		}
		fmt.Println()
	}
	fmt.Print("\n", race.Gains(modes, rows, o.duration))
	return errors.Join(errs...)
}

// search returns the seconds to the first find of each bug.
func (o options) search(module, name string, args ...string) (map[string]float64, error) {
	dir := module + "-" + name
	common := []string{"run", module, "--out", dir, "--workers", "1", "--shrink-time", "1ms", "--keep-build", module + ".test"}
	ran := errors.Join(os.RemoveAll(dir), o.run(slices.Concat(common, args, strings.Fields(o.extra))...))
	data, err := os.ReadFile(filepath.Join(dir, "summary.json"))
	var summary report.Summary
	if err == nil {
		err = json.Unmarshal(data, &summary)
	}
	firsts := map[string]float64{}
	for _, finding := range summary.Findings {
		firsts[finding.Name] = min(cmp.Or(firsts[finding.Name], race.Missed), finding.FirstSeenSeconds)
	}
	return firsts, cmp.Or(ran, err)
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
