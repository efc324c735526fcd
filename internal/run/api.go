package run

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/scenariofile"
)

// apiCache spares each scenario the parsing of CRDs.
type apiCache struct {
	defined *cluster.API
	source  apiSource
}

// apiSource is what an API was made from. A Runner's own CRDs are only ever added to.
type apiSource struct {
	crds, serverVersion string
	added               int
}

func (p *play) defineAPI() error {
	if source := (apiSource{p.info.CRDs, p.info.ServerVersion, len(p.CRDs)}); p.api.defined == nil || p.api.source != source {
		own, err := scenariofile.ParseCRDs("the CRDs of "+p.info.Name, []byte(source.crds))
		if err != nil {
			return InputError{err}
		}
		defined, err := cluster.NewAPI(slices.Concat(own, p.CRDs), source.serverVersion)
		if err != nil {
			return InputError{err}
		}
		p.api = apiCache{defined, source}
	}
	p.cluster.Define(p.api.defined)
	return nil
}

func (p *play) recordAPI(result *Result) { result.Stats.countUnserved(p.cluster.Unserved()) }

// explainStart blames a start that failed or never ended on what the cluster did not
// serve, if anything: an informer waits for its kind for ever, which is no deadlock.
func (p *play) explainStart() {
	clause := (&Stats{Unserved: p.cluster.Unserved()}).unservedClause()
	switch {
	case p.err != nil:
		p.err = fmt.Errorf("%w%s", p.err, clause)
	case clause != "" && p.stuck:
		p.err = fmt.Errorf("%s did not start%s", p.info.Name, clause)
	}
}

func (s *Stats) countUnserved(requests map[string]int) {
	for name, n := range requests {
		if s.Unserved == nil {
			s.Unserved = map[string]int{}
		}
		s.Unserved[name] += n
	}
}

// unservedClause goes at the end of a sentence about a run that went wrong.
func (s *Stats) unservedClause() string {
	if len(s.Unserved) == 0 {
		return ""
	}
	return "; the simulated cluster did not serve " + strings.Join(slices.Sorted(maps.Keys(s.Unserved)), ", ")
}

// UnservedLines has a line for the user about each unserved request.
func (s *Stats) UnservedLines() (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(s.Unserved)) {
		lines = append(lines, fmt.Sprintf("not served by the simulated cluster: %d of %s", s.Unserved[name], name))
	}
	return lines
}
