package evidence

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// describeState prints the scheduler's insides at the last settle, before any retry.
func describeState(h *history.History) string {
	settle := lastSettle(h)
	if settle == nil || settle.State == nil {
		return "The scheduler's queue and cache could not be inspected: the run ended before a settle, or the target does not show them.\n"
	}
	state := settle.State
	var queue, cache, nominations, queues, gauges []string
	for _, entry := range state.Queued {
		line := fmt.Sprintf("%s: %s", podVersion(entry.Pod), entry.Place)
		if len(entry.Plugins) > 0 {
			line += ", by " + strings.Join(entry.Plugins, " and ")
		}
		queue = append(queue, line)
	}
	for _, node := range state.Nodes {
		line := fmt.Sprintf("node %s: requested %s", node.Name, amounts(node.Requested))
		if node.Node == nil {
			line += " (the node is gone)"
		}
		cache = append(cache, line)
		for _, pod := range node.Pods {
			if line = "  " + podVersion(pod.Pod); pod.Assumed {
				line += ", assumed"
			}
			cache = append(cache, line)
		}
	}
	for _, nomination := range state.Nominations {
		nominations = append(nominations, fmt.Sprintf("uid %s: node %q", nomination.Pod, nomination.Node))
	}
	for _, q := range state.Queues {
		queues = append(queues, fmt.Sprintf("%s, under %q: uses %s of %s", q.Name, q.Parent, amounts(q.Used), amounts(q.Capability)))
	}
	for _, gauge := range state.Gauges {
		gauges = append(gauges, fmt.Sprint(gauge.Name, " ", gauge.Value))
	}
	text := "At " + Clock(settle.At) + ":\n"
	for _, part := range []struct {
		title  string
		lines  []string
		always bool
	}{{"Queue", queue, true}, {"Cache", cache, true}, {"Nominations", nominations, false}, {"Queue tree", queues, false}, {"Gauges", gauges, false}} {
		if len(part.lines) > 0 {
			text += "\n" + part.title + "\n  " + strings.ReplaceAll(list(part.lines), "\n", "\n  ") + "\n"
		} else if part.always {
			text += "\n" + part.title + "\n  empty\n"
		}
	}
	return text
}

func podVersion(pod *v1.Pod) string {
	return fmt.Sprintf("pod %s/%s (uid %s, version %s)", pod.Namespace, pod.Name, pod.UID, pod.ResourceVersion)
}

func amounts(resources v1.ResourceList) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		quantity := resources[name]
		parts = append(parts, string(name)+"="+quantity.String())
	}
	return "{" + strings.Join(parts, " ") + "}"
}
