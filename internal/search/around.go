package search

import (
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/run"
)

// A Go test has seconds for a search, and a scenario takes about 10 ms.
const scenariosAround = 200

// SearchAround looks for a repro's finding in a build that cannot make its pauses. It tries each
// point that the build has in their place, and then searches near the repro as stress does. It
// goes on for as long as more returns true.
func (s *Suite) SearchAround(repro scenario.Scenario, more func(scenario.Scenario, run.Result) bool) error {
	repro = s.input.Resolve(repro)
	repro.NeedsLocks = false
	first, err := s.RunWithHits(repro)
	if err != nil {
		return err
	}
	near := *s
	near.setup.Around, near.setup.Settings = &repro, target.Settings{Defects: repro.Defects, FeatureGates: repro.FeatureGates}
	nearby := Search{Suite: &near}
	for _, made := range finding.MovedPauses(repro, first) {
		if result, err := s.Run(made); err != nil || !more(made, result) {
			return err
		}
	}
	for index := range uint64(scenariosAround) {
		trial := nearby.Next(index, Guide{})
		if result, _, err := nearby.Play(trial); err != nil || !more(trial.Scenario, result) {
			return err
		}
	}
	return nil
}
