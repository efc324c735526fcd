// Command benchmutants measures the share of unseen regressions that the harness catches. It plants mistakes in
// a scratch copy of kube-scheduler and of the example plugins, all in one build, and switches each on in turn.
// It prints Markdown tables. Run it from the repository's root.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"k8s.io/client-go/util/workqueue"

	"github.com/schedshake/schedshake/internal/build"
	"github.com/schedshake/schedshake/tools/internal/race"
)

type options struct {
	stress, mutants, out  string
	only                  *regexp.Regexp
	duration              time.Duration
	seed, seeds, parallel int
	without               string
	triggers              bool
	// pkg is the package with the mutants in it.
	pkg string
}

func main() {
	o := options{only: regexp.MustCompile("")}
	flag.StringVar(&o.stress, "stress", "stress", "the stress command")
	flag.StringVar(&o.mutants, "mutants", filepath.Join("tools", "benchmutants", "mutants"), "the folder of the lists and their triggers")
	flag.StringVar(&o.out, "out", "findings/bench-mutants", "a folder for the copies and the campaigns")
	flag.TextVar(o.only, "only", o.only, "measure only the mutants whose SET/AREA/NAME matches")
	flag.DurationVar(&o.duration, "duration", time.Minute, "how long each campaign searches, or 0 for the triggers alone")
	flag.IntVar(&o.seed, "seed", 1, "the first campaign's seed")
	flag.IntVar(&o.seeds, "seeds", 1, "how many campaigns to take the median of")
	flag.StringVar(&o.without, "without", "", race.Usage)
	flag.BoolVar(&o.triggers, "triggers", true, "run each mutant's trigger")
	flag.IntVar(&o.parallel, "parallel", runtime.GOMAXPROCS(0), "how many mutants to measure at a time, each on one worker")
	flag.Parse()
	if err := o.run(); err != nil {
		log.Fatal(err)
	}
}

func (o options) run() error {
	all, err := loadMutants(o.mutants)
	if err != nil {
		return err
	}
	if o.pkg, err = plant(filepath.Join(o.out, "planted"), all); err != nil {
		return err
	}
	chosen := slices.DeleteFunc(all, func(m mutant) bool { return !o.only.MatchString(m.set + "/" + m.Area + "/" + m.Name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no mutant matches %s", o.only)
	}
	if err := os.RemoveAll(o.kept() + build.KeptSources); err != nil {
		return err
	}
	// This builds the package, before several could try to at once.
	if _, err := o.search(mutant{}, false, "build", "--scenarios", "20"); err != nil {
		return err
	}
	scores, errs := make([]score, len(chosen)), make([]error, len(chosen))
	workqueue.ParallelizeUntil(context.Background(), max(o.parallel, 1), len(chosen), func(i int) {
		scores[i], errs[i] = o.measure(chosen[i])
		log.Print(scores[i])
	})
	fmt.Print(tables(scores, race.Modes(o.without), o.duration))
	return errors.Join(errs...)
}

func (o options) kept() string { return filepath.Join(o.out, "worker.test") }
