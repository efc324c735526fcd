package queue

import (
	"maps"

	v1 "k8s.io/api/core/v1"
)

// Dump is the queue at one moment, in a repeatable order.
type Dump struct {
	Pods        []QueuedPod
	InFlight    []*v1.Pod
	Nominations []Nomination
	// Gauges count the pods in each place. They are kept as pods move, not recounted.
	Gauges map[Place]int
}

// QueuedPod is a pod that waits for an attempt.
type QueuedPod struct {
	Pod       *v1.Pod
	Place     Place
	Rejectors []string
}

// Nomination is a pending pod's claim on a node.
type Nomination struct {
	Pod  *v1.Pod
	Node string
}

// Dump returns the present state. Looking does not count as an access to any PodInfo.
func (q *Queue) Dump() Dump {
	q.mu.Lock()
	defer q.mu.Unlock()
	dump := Dump{Gauges: maps.Clone(q.gauges)}
	for _, place := range [...]Place{Gated, Active, Backoff, Unschedulable} {
		for _, e := range q.places[place] {
			dump.Pods = append(dump.Pods, QueuedPod{Pod: e.pod.cell.info.Pod, Place: place, Rejectors: e.rejectors})
		}
	}
	for _, e := range q.places[inFlight] {
		dump.InFlight = append(dump.InFlight, e.flight.newest().Pod)
	}
	for _, n := range q.nominations {
		dump.Nominations = append(dump.Nominations, Nomination{Pod: n.pod.cell.info.Pod, Node: n.node})
	}
	return dump
}
