package dialect

import (
	"cmp"
	_ "embed"
	"time"

	"github.com/schedshake/schedshake/harness/target"
)

// VolcanoHierarchy is a scheduler configuration with a tree of queues and every
// action that places or evicts single pods.
const VolcanoHierarchy = `actions: "enqueue, allocate, preempt, reclaim, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
  - name: conformance
  - name: predicates
  - {name: capacity, enableHierarchy: true}
  - name: nodeorder
`

// VolcanoDefault has the actions and plugins that Volcano runs when it is given none.
const VolcanoDefault = `actions: "enqueue, allocate, backfill"
tiers:
- plugins: [{name: priority}, {name: gang}, {name: conformance}]
- plugins: [{name: overcommit}, {name: drf}, {name: predicates}, {name: proportion}, {name: nodeorder}]
`

// VolcanoConfigKey is the key under which a ConfigMap holds a scheduler configuration.
const VolcanoConfigKey = "volcano-scheduler.conf"

//go:embed volcano_crds.yaml
var volcanoCRDs string

// Volcano describes Volcano under a scheduler configuration. With none, scenarios bring
// their own in a ConfigMap and the promises are those of the default: whoever passes such
// a configuration on must replace them with VolcanoPromises.
func Volcano(config string) (target.Info, error) {
	promises, err := VolcanoPromises(cmp.Or(config, VolcanoDefault))
	info := target.Info{
		Name: "volcano", Promises: promises, Config: config, CRDs: volcanoCRDs, Extras: []string{"volcano"},
		// Volcano has no backoff: each session tries every pod, and they are a second apart.
		LongestBackoff: time.Second,
	}
	if config == "" {
		info.Extras = append(info.Extras, "volcano-configs")
	}
	return info, err
}
