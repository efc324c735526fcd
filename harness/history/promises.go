package history

import (
	"time"

	v1 "k8s.io/api/core/v1"
)

// Promises says what a scheduler guarantees. A rule holds a scheduler only to
// the promises that it makes.
type Promises struct {
	// SchedulerNames lists the values of spec.schedulerName that it serves.
	SchedulerNames []string
	// Dialect is nil for a scheduler that reads only Kubernetes' own objects.
	Dialect Dialect `json:"-"`
	// Gates holds the feature gates of the scheduler, which the simulated API shares.
	Gates Gates

	// A pod is bound only where these hold.
	Resources      bool
	Taints         bool
	Cordons        bool
	Ports          bool
	NodeAffinity   bool
	PodAffinity    bool
	TopologySpread bool
	Volumes        bool
	Devices        bool
	// Nominations says that room is kept for nominated pods of equal or higher
	// priority.
	Nominations bool
	// IgnoredResources lists resources, and groups of them such as
	// "example.com", that it does not count.
	IgnoredResources []string

	// Modelled lists the plugins whose verdicts follow from the promises here.
	// OtherFilters says that some other plugin can refuse any pod on a node.
	Modelled     []string
	OtherFilters bool
	// OnRequest lists the plugins that refuse only the pods which ask to be refused.
	OnRequest []string

	// Preemption says that it deletes pods only to make room for one of higher
	// priority, spares those that it can, and respects budgets where it can.
	Preemption bool
	// OwnPreemptor says that a plugin picks victims in a way of its own. Of Preemption, only priority and need then hold.
	OwnPreemptor bool
	// MayEvict, if set, takes the place of the promise about priority.
	MayEvict func(preemptor, victim *v1.Pod) bool `json:"-"`
	// Preempts says that it does evict pods of lower priority for a pod that would then fit, and only once.
	Preempts bool
	// RanksVictims says that it spares pods of higher priority first, and then those that started earlier. Of
	// the nodes it takes the one whose victims have the lowest highest priority, then the lowest sum of
	// priorities above the lowest possible, and then started last.
	RanksVictims bool
	// AwaitsTerminating says that it evicts no pod for room that terminating pods
	// are about to free.
	AwaitsTerminating bool
	// NativeGangs says that it keeps to the minimum of Kubernetes' own pod groups.
	NativeGangs bool
	// FailsPods says that it may mark a pod Failed, as when it rejects the pod's application.
	FailsPods bool
	// Reconnects says that it comes back from a broken watch, however often a list fails.
	Reconnects bool
	// StatusWithin, if set, is the longest that a refused pod's status lags behind:
	// after its attempt, and again after each write that fails.
	StatusWithin time.Duration

	// Attempts and PodInfoOps say that the target records these.
	Attempts, PodInfoOps bool
	// Flush is how long an unschedulable pod waits for a periodic retry, or
	// zero if there is none.
	Flush time.Duration
	// Timers is the zero value unless nothing but they and events decide when a pod is tried again.
	Timers Timers
	// Order says that pods leave the queue by priority, and then by the time of their arrival or last failure.
	Order bool
	// Prompt says that it takes a ready pod at once, and that each attempt goes by every write that had been delivered.
	Prompt bool
	// BestNode says that a pod goes to its nominated node if it fits there, and otherwise to the one with
	// the highest total.
	BestNode bool
	// Preferences holds the weight of each plugin that scores as kube-scheduler's of that name does by default.
	Preferences map[string]int64
	// Errors says that it records the errors of its attempts.
	Errors bool
	// Historic lists the plugins whose answers depend on the past on purpose.
	Historic []string
}

// Timers says how long a pod waits after a failure.
type Timers struct {
	// The backoff starts at Initial and doubles, up to Max, with each error in a row or else with each refusal.
	Initial, Max time.Duration
	// SkippedWhenIdle says that a refused pod need not sit it out if no other is ready.
	SkippedWhenIdle bool
	// Late and FlushLate are by how much a backoff and the flush may run over.
	Late, FlushLate time.Duration
}

// Dialect is what is particular to one kind of scheduler. It adds to a search by also being a
// target.Generator, a target.Controller or a target.Judge. Its rules may read further promises
// from its own fields.
type Dialect interface {
	Name() string
}
