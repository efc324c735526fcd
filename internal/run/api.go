package run

import (
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/cluster"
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
		own, err := scenario.ParseCRDs("the CRDs of "+p.info.Name, []byte(source.crds))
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

func (p *play) recordAPI(result *Result) {
	for name, count := range p.cluster.Unserved() {
		result.Stats.Count("unserved: "+name, count)
	}
}
