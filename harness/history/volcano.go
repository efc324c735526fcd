package history

// VolcanoPromises says what follows from Volcano's actions, plugins and tiers.
type VolcanoPromises struct {
	// On says that the scheduler reads Volcano's queues and pod groups.
	On bool
	// Gangs says that a pod group reaches its minMember or binds nothing.
	Gangs bool
	// Capability says that a bind fits the capability of its queue, and Tree that
	// it fits those of the queue's ancestors too.
	Capability, Tree bool
	// Guarantee says that reclaim leaves a queue its guarantee. EarlierTier says that
	// a tier before the one that sees to this can choose the victims.
	Guarantee, EarlierTier bool
	// Evictions says that pods are deleted only by preempt, inside a queue, and by
	// reclaim, across queues. Preempt and Reclaim say which of these may run.
	Evictions, Preempt, Reclaim bool
	// Allocates and Backfills say that pods with requests, and pods with none, are
	// refused only for reasons that these promises name.
	Allocates, Backfills bool
}
