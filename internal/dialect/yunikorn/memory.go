package yunikorn

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/binary"
	"github.com/schedshake/schedshake/internal/generate"
)

const queuesKey = "queues.yaml"

// oneQueue sends every new application to a queue with no limit.
const oneQueue = `partitions:
- name: default
  placementrules: [{name: fixed, value: root.schedshake}]
  queues: [{name: root, submitacl: '*', queues: [{name: schedshake}]}]
`

var memory = binary.Memory{
	Lingers: lingers, Remembers: remembers, After: after, Disown: disown,
	Neutral: []scenario.Step{{Delete: &scenario.Delete{Ref: configRef}}, generate.Create(generate.ConfigMap(configRef, map[string]string{queuesKey: oneQueue}))},
}

// disown gives a pod an application of its own, and no queue or gang.
func disown(pod *v1.Pod) {
	isOurs := func(key, _ string) bool { return strings.HasPrefix(key, prefix) || key == queueLabel }
	maps.DeleteFunc(pod.Labels, isOurs)
	maps.DeleteFunc(pod.Annotations, isOurs)
	generate.Set(&pod.Labels, appLabel, pod.Name)
}

// lingers outlasts the five tries of a bind, and the half minute for which an application that has no pods left counts as running.
func lingers(h *history.History) time.Duration {
	capsApplications := func(w history.Write) bool { return strings.Contains(queuesIn(w), "maxapplications") }
	failedBind := func(call history.Call) bool { return call.Failed && call.Resource == "pods/binding" }
	if slices.ContainsFunc(h.Writes, capsApplications) || slices.ContainsFunc(h.Calls, failedBind) {
		return 35 * time.Second
	}
	return 0
}

// after names an edit that takes the partition of Kubernetes' nodes away.
func after(h *history.History) string {
	if slices.ContainsFunc(h.Writes, func(write history.Write) bool {
		var config struct{ Partitions []struct{ Name string } }
		text := queuesIn(write)
		return text != "" && yaml.Unmarshal([]byte(text), &config) == nil &&
			!slices.ContainsFunc(config.Partitions, func(p struct{ Name string }) bool { return p.Name == "" || strings.EqualFold(p.Name, "default") })
	}) {
		return "a configuration without the partition"
	}
	return ""
}

func queuesIn(write history.Write) string {
	if configMap, ok := write.New.(*v1.ConfigMap); ok {
		return configMap.Data[queuesKey]
	}
	return ""
}

// limits matches the lines of a configuration that have no say in where an application goes.
var limits = regexp.MustCompile(`(?m)^ *(resources|properties|maxapplications|nodesortpolicy): \S.*\n`)

// remembers reports whether an application may be in another queue than it would be put in now, or be part of the
// way through a gang's life. It keeps the queue, and the gang, that its first pod met.
func remembers(h *history.History) bool {
	layout, queues := "", map[string]string{}
	for _, write := range h.Writes {
		if pod, ok := write.New.(*v1.Pod); ok {
			app, named := applicationOf(pod)
			if queue, seen := queues[app]; seen && queue != named || pod.Annotations[prefix+"task-groups"] != "" {
				return true
			}
			queues[app] = named
		} else if write.Resource == "configmaps" {
			next := limits.ReplaceAllString(queuesIn(write), "")
			if next != layout && len(queues) > 0 {
				return true
			}
			layout = next
		}
	}
	return false
}

// applicationOf returns what may name a pod's application, and what may decide its queue.
func applicationOf(pod *v1.Pod) (app, queue string) {
	app = cmp.Or(pod.Labels[prefix+"app-id"], pod.Annotations[prefix+"app-id"], pod.Labels[appLabel], pod.Labels["spark-app-selector"], "in "+pod.Namespace)
	return app, cmp.Or(pod.Labels[prefix+"queue"], pod.Annotations[prefix+"queue"], pod.Labels[queueLabel]) + " " + pod.Namespace
}
