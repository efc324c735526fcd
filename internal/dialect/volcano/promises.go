package volcano

// Promises is the dialect. It says what follows from Volcano's actions, plugins and tiers.
type Promises struct {
	// DrawsConfig says that scenarios bring the scheduler's configuration, in a ConfigMap.
	DrawsConfig bool
	// Rests says that at a drained settle every decision has been carried out, and that
	// sessions have seen every write by the final one.
	Rests bool
	// Gangs says that a pod group reaches its minMember or binds nothing.
	Gangs bool
	// Capability says that a bind fits the capability of its queue, and Tree that
	// it fits those of the queue's ancestors too.
	Capability, Tree bool

	// Evictions says that pods are deleted only by preempt, inside a queue, and by
	// reclaim, across queues. Preempt and Reclaim say which of these may run, and
	// Gangwise that gangpreempt or gangreclaim may, which take whole groups.
	Evictions, Preempt, Reclaim, Gangwise bool
	// Priority says that preempt takes only pods of lower priority.
	Priority bool
	// These say that the action leaves a pod group its minMember.
	PreemptSparesGangs, ReclaimSparesGangs bool
	// Guarantee says that reclaim leaves a queue its guarantee, and Deserved that it
	// takes nothing from a queue that is within its deserved share.
	Guarantee, Deserved bool

	// Allocates and Backfills say that pods with requests, and pods with none, are
	// refused only for reasons that these promises name.
	Allocates, Backfills bool

	// The rest are layouts that signatures name. OtherTier says that a tier without the
	// capacity plugin offers victims to reclaim, CrowdedTier that three or more plugins
	// of one tier offer victims, and EvictsFirst that preempt or reclaim comes before allocate.
	OtherTier, CrowdedTier, EvictsFirst bool
}

// Name implements history.Dialect.
func (Promises) Name() string { return name }
