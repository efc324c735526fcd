// Package volcano holds all that is particular to Volcano: its objects and controllers, what it
// promises under each configuration, its forms of the rules, and how its binary runs.
package volcano

import (
	"cmp"
	_ "embed"
	"time"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/judge/stacks"
)

// HierarchyConfig is a scheduler configuration with a tree of queues and every
// action that places or evicts single pods.
const HierarchyConfig = `actions: "enqueue, allocate, preempt, reclaim, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
  - name: conformance
  - name: predicates
  - {name: capacity, enableHierarchy: true}
  - name: nodeorder
`

// DefaultConfig has the actions and plugins that Volcano runs when it is given none.
const DefaultConfig = `actions: "enqueue, allocate, backfill"
tiers:
- plugins: [{name: priority}, {name: gang}, {name: conformance}]
- plugins: [{name: overcommit}, {name: drf}, {name: predicates}, {name: proportion}, {name: nodeorder}]
`

// ConfigKey is the key under which a ConfigMap holds a scheduler configuration.
const ConfigKey = "volcano-scheduler.conf"

//go:embed crds.yaml
var crds string

// Info describes Volcano under a scheduler configuration. With none, scenarios bring
// their own in a ConfigMap and the promises are those of the default: whoever passes such
// a configuration on must replace them with PromisesOf.
func Info(config string) (target.Info, error) {
	promises, err := PromisesOf(cmp.Or(config, DefaultConfig))
	info := target.Info{
		Name: name, Promises: promises, Config: config, CRDs: crds,
		// Volcano has no backoff: each session tries every pod, and they are a second apart.
		LongestBackoff: time.Second,
	}
	if own, ok := promises.Dialect.(Promises); ok {
		own.DrawsConfig = config == ""
		info.Promises.Dialect = own
	}
	return info, err
}

// name is that of the dialect, the target and the scheduler.
const name = "volcano"

func init() {
	// These only carry out what their callers ask for, so a crash in them is the caller's.
	stacks.AddPlumbing("volcano.sh/volcano/pkg/scheduler/util/assert.", "volcano.sh/volcano/pkg/scheduler/api.(*Resource).")
}
