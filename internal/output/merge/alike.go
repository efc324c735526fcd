package merge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedshake/schedshake/internal/output/report"
)

// checkFits refuses a run whose figures cannot be added to those of the others.
func checkFits(parts []part, next part) error {
	for _, p := range parts {
		if err := checkComparable(p, next); err != nil {
			return err
		}
		if p.Scheduler() != next.Scheduler() && p.Target != "" && next.Target != "" {
			return fmt.Errorf("%s is a run of %s, but %s of %s: use stress compare", p.dir, p.Scheduler(), next.dir, next.Scheduler())
		}
		if p.Baseline != next.Baseline && p.Target != "" && next.Target != "" {
			return fmt.Errorf("%s and %s did not run against the same baseline", p.dir, next.dir)
		}
		if a, b := p.Setup, next.Setup; a != nil && b != nil && (a.Config != b.Config || !slices.Equal(a.Defects, b.Defects) || !maps.Equal(a.FeatureGates, b.FeatureGates)) {
			return fmt.Errorf("%s and %s ran with other configurations, defects or feature gates: use stress compare", p.dir, next.dir)
		}
		for _, a := range p.searches() {
			for _, b := range next.searches() {
				switch {
				case a.Seed != b.Seed:
				case a.Shard.Of > 0 && a.Shard == b.Shard:
					return fmt.Errorf("%s and %s are both shard %s of seed %d", p.dir, next.dir, a.Shard, a.Seed)
				case a.Input != b.Input && a.Shard.Of > 0 && a.Shard.Of == b.Shard.Of && a.Input != "" && b.Input != "":
					return fmt.Errorf("%s and %s are shards of seed %d, but had other starting states or lengths", p.dir, next.dir, a.Seed)
				case (a.Input == b.Input || a.Input == "" || b.Input == "") && (a.Shard.Of == 0 || a.Shard.Of != b.Shard.Of):
					return fmt.Errorf("%s and %s both ran the scenarios of seed %d, which would count twice", p.dir, next.dir, a.Seed)
				}
			}
		}
	}
	return nil
}

// checkComparable refuses two runs of which one cannot say what the other should have found.
func checkComparable(a, b part) error {
	rules := func(p part) []string { return slices.Sorted(maps.Keys(p.Verdicts)) }
	switch {
	case sameFolder(a.dir, b.dir):
		return fmt.Errorf("%s is given twice", b.dir)
	case a.Target == "" || b.Target == "" || a.Scenarios == 0 || b.Scenarios == 0:
		// One was stopped before it could tell, and is reported for that.
	case a.Seed == b.Seed && a.Shard == b.Shard && a.ElapsedSeconds == b.ElapsedSeconds && a.Scenarios == b.Scenarios:
		return fmt.Errorf("%s and %s are the same run", a.dir, b.dir)
	case a.Target != b.Target:
		return fmt.Errorf("%s is a run of %s, but %s of %s", a.dir, a.Target, b.dir, b.Target)
	case a.Setup != nil && b.Setup != nil && !slices.Equal(a.Setup.Plugins, b.Setup.Plugins):
		return fmt.Errorf("%s ran with the plugins %v, but %s with %v", a.dir, a.Setup.Plugins, b.dir, b.Setup.Plugins)
	case a.Race != b.Race:
		return fmt.Errorf("of %s and %s, only one ran with the race detector", a.dir, b.dir)
	case !slices.Equal(rules(a), rules(b)):
		return fmt.Errorf("%s and %s applied other rules: only one has %s", a.dir, b.dir,
			strings.Join(sets.List(sets.KeySet(a.Verdicts).SymmetricDifference(sets.KeySet(b.Verdicts))), ", "))
	}
	return nil
}

func (p part) searches() []report.Search {
	if len(p.Searches) == 0 {
		return []report.Search{{Seed: p.Seed, Shard: p.Shard}}
	}
	return p.Searches
}
