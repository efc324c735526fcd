package kube

import (
	"slices"
	"time"

	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"k8s.io/kubernetes/pkg/scheduler/profile"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
)

// The queue looks at its backoffs once a second, and for pods to flush twice a minute.
const backoffLate, flushLate = 1100 * time.Millisecond, 31 * time.Second

// scoring lists the plugins whose preferences the rules know.
var scoring = []string{
	names.NodeAffinity, names.TaintToleration, names.InterPodAffinity, names.PodTopologySpread,
	names.NodeResourcesFit, names.NodeResourcesBalancedAllocation, names.ImageLocality,
}

// promiseChoices adds what holds of the order, the time, the node and the victims that every profile picks.
func (k *kubeScheduler) promiseChoices(p *history.Promises, profiles []config.KubeSchedulerProfile, frameworks profile.Map, settings target.Settings) {
	p.Historic, p.Order, p.BestNode = k.historic, true, true
	for i, profile := range profiles {
		running, weights := frameworks[profile.SchedulerName].ListPlugins(), map[string]int64{}
		p.Order = p.Order && has(running.QueueSort, names.PrioritySort)
		p.BestNode = p.BestNode && len(running.Score.Enabled) > 0 && len(running.Filter.Enabled) > 0
		p.Preempts = p.Preempts && has(running.PostFilter, names.DefaultPreemption)
		for _, plugin := range running.Score.Enabled {
			if slices.Contains(scoring, plugin.Name) && !slices.Contains(k.tuned, plugin.Name) && (i == 0 || p.Preferences[plugin.Name] == int64(plugin.Weight)) {
				weights[plugin.Name] = int64(plugin.Weight)
			}
		}
		p.Preferences = weights
	}
	p.RanksVictims = p.Preempts && !slices.Contains(k.tuned, names.DefaultPreemption)
	p.MayEvict = k.policy
	for _, extender := range k.config.Extenders {
		p.OtherFilters, p.BestNode = p.OtherFilters || extender.FilterVerb != "", p.BestNode && extender.PrioritizeVerb == "" && extender.FilterVerb == ""
		p.OwnPreemptor = p.OwnPreemptor || extender.PreemptVerb != ""
		p.Preempts, p.RanksVictims = false, false
	}
	// A plugin may activate any pod at any time.
	if len(k.info.Plugins) == 0 || settings.WithoutPlugins && !settings.StandIn {
		p.Timers = history.Timers{
			Initial: time.Duration(k.config.PodInitialBackoffSeconds) * time.Second, Max: time.Duration(k.config.PodMaxBackoffSeconds) * time.Second,
			SkippedWhenIdle: p.Gates.On("SchedulerPopFromBackoffQ"), Late: backoffLate, FlushLate: flushLate,
		}
	}
}
