package campaign

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/search"
)

// Search holds the options of `stress run`.
type Search struct {
	Common
	// Duration and Scenarios bound the search. Zero means no bound.
	Duration  time.Duration
	Scenarios uint64
	// ShrinkTime bounds what comes after it likewise.
	ShrinkTime time.Duration
	Seed       uint64
	Workers    int
	Out        string
	FailFast   bool
	// Steps is the length of each scenario, or generate.AnyLength.
	Steps int
	From  []string
	// Around is a scenario file to search near, and Corpus a folder to resume from.
	Around, Corpus string
	// Baseline is an earlier PACKAGE, or git: and a revision.
	Baseline string
	// Without lists kinds of feedback.
	Without []search.Feedback
	Shard   report.Shard

	// resumed holds the scenarios of the corpus.
	resumed []scenario.Scenario
}

// setup reads the files that the options name.
func (o *Search) setup(ctx context.Context, in *input, console *Console) (setup search.Setup, err error) {
	setup = search.Setup{Steps: o.Steps, Seed: o.Seed, Without: o.Without, Resumes: o.Corpus != ""}
	if err := in.manifests(ctx, o.From, o.Target, &setup, console); err != nil {
		return setup, err
	}
	if o.Around != "" {
		around, err := in.scenario(o.Around, o.Target)
		if err != nil {
			return setup, err
		}
		o.adopt(&around, console)
		if setup.Around = &around; len(around.From) > 0 {
			if err := in.startOf(ctx, o.Around, around, o.Target, &setup, console); err != nil {
				return setup, err
			}
		}
	}
	if o.Corpus != "" {
		if err := cmp.Or(os.MkdirAll(o.Corpus, 0o777), o.loadCorpus(console)); err != nil {
			return setup, badInput("--corpus: %w", err)
		}
	}
	return setup, nil
}

// loadCorpus names the files that it passes over.
func (o *Search) loadCorpus(console *Console) error {
	paths, err := scenariofile.InFolder(o.Corpus)
	for _, path := range paths {
		// Only a PACKAGE can tell whether its Kubernetes release has a field.
		if s, err := corpus.Load(path); err == nil || o.Dir != "" && errors.Is(err, scenariofile.ErrUnknownField) {
			o.resumed = append(o.resumed, s)
		} else {
			console.warn("--corpus: passing over " + err.Error())
		}
	}
	return err
}
