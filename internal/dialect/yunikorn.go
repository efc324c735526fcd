package dialect

import (
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
)

// YuniKornNamespace is where YuniKorn is installed, and looks for its ConfigMaps.
const YuniKornNamespace = "yunikorn"

// YuniKorn describes YuniKorn. It runs Kubernetes' own filters, so it promises what they do.
// Nothing tells whether it has accepted a queue tree, so its quotas are not promised.
func YuniKorn() target.Info {
	return target.Info{Name: "yunikorn", Extras: []string{"yunikorn"}, LongestBackoff: time.Second, Promises: history.Promises{
		SchedulerNames: []string{"yunikorn"}, FailsPods: true, OtherFilters: true,
		Resources: true, Taints: true, Cordons: true, Ports: true, NodeAffinity: true, PodAffinity: true, TopologySpread: true,
	}}
}

// YuniKornInstalled returns the ConfigMap of an installation, with a short scheduling interval.
// Scenarios edit the other one, yunikorn-configs.
func YuniKornInstalled() []scenario.Manifest {
	return []scenario.Manifest{{Object: &v1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: YuniKornNamespace, Name: "yunikorn-defaults"},
		Data:       map[string]string{"service.schedulingInterval": "20ms"},
	}}}
}
