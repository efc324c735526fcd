package kube

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	dto "github.com/prometheus/client_model/go"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"
	basemetrics "k8s.io/component-base/metrics"
	"k8s.io/kubernetes/pkg/scheduler/metrics"

	"github.com/schedshake/schedshake/harness/history"
)

func (in *instance) RetryUnschedulable(context.Context) {
	pods := map[string]*v1.Pod{}
	for _, pod := range in.SchedulingQueue.UnschedulablePods() {
		pods[string(pod.UID)] = pod
	}
	in.SchedulingQueue.Activate(logr.Discard(), pods)
}

func (in *instance) Inspect() history.State {
	state := history.State{Queued: in.queued(), Nodes: in.cached()}
	// The nominator can only be asked node by node.
	nodes := sets.New("")
	for _, node := range state.Nodes {
		nodes.Insert(node.Name)
	}
	for _, entry := range state.Queued {
		nodes.Insert(entry.Pod.Status.NominatedNodeName)
	}
	for _, node := range sets.List(nodes) {
		for _, nominee := range nomineesOn(in.SchedulingQueue, node) {
			state.Nominations = append(state.Nominations, history.Nomination{Pod: nominee.GetPod().UID, Node: node})
		}
	}
	slices.SortStableFunc(state.Nominations, func(a, b history.Nomination) int { return strings.Compare(string(a.Pod), string(b.Pod)) })
	if in.ownsGauges {
		state.Gauges = readGauges()
	}
	return state
}

// groupQueue is the queue of a release that holds pods for their group.
type groupQueue interface {
	PendingPodGroupPods() []*v1.Pod
	IncompletePodGroupPodsPods() []*v1.Pod
}

func (in *instance) queued() []history.QueuedPod {
	q := in.SchedulingQueue
	var entries []history.QueuedPod
	add := func(place history.Place, pods []*v1.Pod) {
		slices.SortFunc(pods, func(a, b *v1.Pod) int { return strings.Compare(string(a.UID), string(b.UID)) })
		for _, pod := range pods {
			entry := history.QueuedPod{Pod: pod, Place: place}
			if place == history.Unschedulable || place == history.Backoff {
				in.explain(&entry)
			}
			entries = append(entries, entry)
		}
	}
	add(history.Active, q.PodsInActiveQ())
	add(history.Backoff, q.PodsInBackoffQ())
	add(history.Unschedulable, q.UnschedulablePods())
	add(history.InFlight, q.InFlightPods())
	if groups, ok := q.(groupQueue); ok {
		add(history.Grouped, slices.Concat(groups.PendingPodGroupPods(), groups.IncompletePodGroupPodsPods()))
		in.gateWholeGroups(entries)
	}
	return entries
}

// gateWholeGroups is for a queue that holds a group as one entry, which any member can gate.
func (in *instance) gateWholeGroups(entries []history.QueuedPod) {
	for i, entry := range entries {
		if entry.Place != history.Unschedulable || !inGroup(entry.Pod) {
			continue
		}
		if plugin := gateOfGroup(in.SchedulingQueue, entry.Pod); plugin != "" {
			entries[i].Place, entries[i].Plugins = history.Gated, []string{plugin}
		}
	}
}

// explain adds the plugins that hold a pod back.
func (in *instance) explain(entry *history.QueuedPod) {
	info := queuedInfo(in.SchedulingQueue, entry.Pod)
	switch {
	case info == nil:
	case info.GatingPlugin != "" && entry.Place == history.Unschedulable:
		entry.Place, entry.Plugins = history.Gated, []string{info.GatingPlugin}
	default:
		entry.Plugins = sets.List(info.UnschedulablePlugins.Union(info.PendingPlugins))
	}
}

func (in *instance) cached() []history.CachedNode {
	dump := in.Cache.Dump()
	nodes := make([]history.CachedNode, 0, len(dump.Nodes))
	for _, name := range slices.Sorted(maps.Keys(dump.Nodes)) {
		info := dump.Nodes[name]
		node := history.CachedNode{Name: name, Node: info.Node(), Requested: v1.ResourceList{
			v1.ResourceCPU:              *resource.NewMilliQuantity(info.Requested.MilliCPU, resource.DecimalSI),
			v1.ResourceMemory:           *resource.NewQuantity(info.Requested.Memory, resource.BinarySI),
			v1.ResourceEphemeralStorage: *resource.NewQuantity(info.Requested.EphemeralStorage, resource.BinarySI),
		}}
		for scalar, amount := range info.Requested.ScalarResources {
			node.Requested[scalar] = *resource.NewQuantity(amount, resource.DecimalSI)
		}
		for _, pod := range info.Pods {
			node.Pods = append(node.Pods, history.CachedPod{Pod: pod.GetPod(), Assumed: dump.AssumedPods.Has(string(pod.GetPod().UID))})
		}
		nodes = append(nodes, node)
	}
	return nodes
}

var gauges = []struct {
	place  history.Place
	metric func() basemetrics.GaugeMetric
}{
	{history.Active, metrics.ActivePods}, {history.Backoff, metrics.BackoffPods},
	{history.Unschedulable, metrics.UnschedulablePods}, {history.Gated, metrics.GatedPods},
}

// resetGauges is needed since the gauges are process-wide.
func resetGauges() {
	for _, gauge := range gauges {
		gauge.metric().Set(0)
	}
}

func readGauges() []history.Gauge {
	var readings []history.Gauge
	for _, gauge := range gauges {
		var reading dto.Metric
		if gauge.metric().Write(&reading) == nil && reading.Gauge != nil {
			readings = append(readings, history.Gauge{
				Name: `scheduler_pending_pods{queue="` + string(gauge.place) + `"}`, Counts: []history.Place{gauge.place}, Value: int(reading.Gauge.GetValue()),
			})
		}
	}
	return readings
}
