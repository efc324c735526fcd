package kube

import (
	"context"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
)

// standIn plays a script under the name of one of the user's plugins, and runs none of that plugin's
// code. It names no events, so that every event wakes the pods that it has refused.
type standIn struct {
	name   string
	script *script
	handle fwk.Handle
}

// cast enables a stand-in for each plugin, at the extension points where that was called.
func (s *script) cast(registry frameworkruntime.Registry, profiles []config.KubeSchedulerProfile) {
	for _, profile := range profiles {
		p := profile.Plugins
		points := map[string]*config.PluginSet{"PreEnqueue": &p.PreEnqueue, "PreFilter": &p.PreFilter, "Filter": &p.Filter, "Reserve": &p.Reserve, "Permit": &p.Permit}
		names := sets.New[string]()
		for point := range points {
			names.Insert(s.at(point)...)
		}
		for _, name := range sets.List(names) {
			registry[name] = func(_ context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
				return standIn{name, s, handle}, nil
			}
			// The probe comes last, as it does after the user's plugins.
			p.MultiPoint.Enabled = slices.Insert(p.MultiPoint.Enabled, slices.IndexFunc(p.MultiPoint.Enabled, called(probeName)), config.Plugin{Name: name})
			for point, set := range points {
				if !slices.Contains(s.at(point), name) {
					set.Disabled = append(set.Disabled, config.Plugin{Name: name})
				}
			}
		}
	}
}

func (p standIn) Name() string { return p.name }

func (p standIn) PreEnqueue(_ context.Context, pod *v1.Pod) *fwk.Status {
	return p.script.answer(ask(p.name, "PreEnqueue", nil, pod, "")).status()
}

func (standIn) PreFilterExtensions() fwk.PreFilterExtensions { return nil }

func (p standIn) PreFilter(_ context.Context, state fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	given := p.script.answer(ask(p.name, "PreFilter", state, pod, ""))
	if given.nodes == nil {
		return nil, given.status()
	}
	return &fwk.PreFilterResult{NodeNames: given.nodes.Clone()}, given.status()
}

func (p standIn) Filter(_ context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	shareWork()
	return p.script.answer(ask(p.name, "Filter", state, pod, describeNode(node))).status()
}

func (p standIn) Reserve(_ context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	return p.script.answer(ask(p.name, "Reserve", state, pod, node)).status()
}

func (standIn) Unreserve(context.Context, fwk.CycleState, *v1.Pod, string) {}

func (p standIn) Permit(_ context.Context, state fwk.CycleState, pod *v1.Pod, node string) (*fwk.Status, time.Duration) {
	given := p.script.answer(ask(p.name, "Permit", state, pod, node))
	if given.code == fwk.Wait && given.allowed {
		go allowAfter(given.waited, p.handle, pod, p.name)
		return given.status(), longestPermit
	}
	return given.status(), given.waited
}
