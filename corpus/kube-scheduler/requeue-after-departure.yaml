version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'no-lost-pod: a deleted pod stays queued [needs delete Pod or bind Pod or preemption or fail create pods/binding, pause]'
seed: 53894
steps:
  - create: {kind: Node, apiVersion: v1, metadata: {name: n1}}
  - pause:
      at: RLock in queue.(*activeQueue).schedulingCycle < queue.(*PriorityQueue).SchedulingCycle < scheduler.(*Scheduler).handleSchedulingFailure
      for: 2ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec: {containers: [{name: c, image: app}]}
  - delete: {kind: Pod, name: p1}
