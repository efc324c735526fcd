version: 1
target: kube-scheduler
targetVersion: v1.37.2
defects: [stale-requeue]
featureGates: {GenericWorkload: true, SchedulerAsyncPreemption: false}
needsRace: true
needsLocks: true
finding: "no-data-race: a and b"
seed: 4294967295
steps:
  - pause: {at: Lock in queue.(*PriorityQueue).Add < scheduler.(*Scheduler).handleSchedulingFailure, for: 1ms}
  - custom: {name: flip, choice: 3}
