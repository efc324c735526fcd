// Package yunikorn holds all that is particular to YuniKorn: the scenarios that exercise its
// applications, queues and gangs, what it promises, and how its binary runs.
package yunikorn

import (
	_ "embed"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/binary"
)

// name is that of the dialect, the scheduler, and the namespace in which it looks for its ConfigMaps.
const name = "yunikorn"

//go:embed known.yaml
var knownFindings string

// Dialect implements history.Dialect.
type Dialect struct{}

// Name implements history.Dialect.
func (Dialect) Name() string { return name }

// Binary is how YuniKorn runs as a binary. One run takes several seconds.
var Binary = binary.Dialect{Name: name, SetUp: setUp, Slowdown: 8, Exposure: "YuniKorn listens on port 9080 of every interface"}

func setUp(spec binary.Spec) (binary.Setup, error) {
	// Scenarios edit the other ConfigMap, yunikorn-configs.
	defaults := &v1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: name, Name: "yunikorn-defaults"},
		Data:       map[string]string{"service.schedulingInterval": "20ms"},
	}
	return binary.Setup{
		Words: spec.Command, Describe: describe, Memory: memory, Installed: []scenario.Manifest{{Object: defaults}},
		Variables: func(string) []string { return []string{"NAMESPACE=" + name} },
		// It looks once a second whether it has synced, and for pods that it cannot place.
		Timing: binary.Timing{Start: 1100 * time.Millisecond, Step: 20 * time.Millisecond, Settle: 120 * time.Millisecond, Final: 1300 * time.Millisecond},
	}, nil
}

// describe promises what Kubernetes' own filters do, since YuniKorn runs those. Nothing tells whether
// it has accepted a queue tree, so its quotas are not promised.
func describe(history.Gates, string) target.Info {
	return target.Info{Name: name, Known: knownFindings, LongestBackoff: time.Second, Promises: history.Promises{
		SchedulerNames: []string{name}, Dialect: Dialect{}, FailsPods: true, OtherFilters: true,
		Resources: true, Taints: true, Cordons: true, Ports: true, NodeAffinity: true, PodAffinity: true, TopologySpread: true,
	}}
}
