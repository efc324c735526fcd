package run

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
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

func (p *Session) defineAPI() error {
	if source := (apiSource{p.Info.CRDs, p.Info.ServerVersion, len(p.CRDs)}); p.api.defined == nil || p.api.source != source {
		own, err := scenariofile.ParseCRDs("the CRDs of "+p.Info.Name, []byte(source.crds))
		if err != nil {
			return InputError{err}
		}
		defined, err := cluster.NewAPI(slices.Concat(own, p.CRDs), source.serverVersion)
		if err != nil {
			return InputError{err}
		}
		p.api = apiCache{defined, source}
	}
	p.Cluster.Define(p.api.defined)
	return nil
}

func (p *Session) RecordAPI(result *Result) { result.Stats.countUnserved(p.Cluster.Unserved()) }

// explainStart blames a start that failed or never ended on what the cluster did not
// serve, if anything: an informer waits for its kind for ever, which is no deadlock.
func (p *Session) explainStart() {
	clause := (&Stats{Unserved: p.Cluster.Unserved()}).UnservedClause()
	switch {
	case p.Err != nil:
		p.Err = fmt.Errorf("%w%s", p.Err, clause)
	case clause != "" && p.stuck:
		p.Err = fmt.Errorf("%s did not start%s", p.Info.Name, clause)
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

// UnservedClause goes at the end of a sentence about a run that went wrong.
func (s *Stats) UnservedClause() string {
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
