version: 1
target: kube-scheduler
targetVersion: v1.36.3
needsRace: true
needsLocks: true
finding: 'no-data-race: scheduler.(*Scheduler).handleSchedulingFailure'
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - pause:
      at: Lock in queue.(*PriorityQueue).AddNominatedPod < scheduler.(*Scheduler).handleSchedulingFailure
      for: 3ms
  - pause:
      at: RUnlock in cache.(*sharedProcessor).distribute < cache.(*sharedIndexInformer).OnUpdate
      for: 1.5s
  - pause:
      at: RLock in runtime.(*waitingPodsMap).get < runtime.(*frameworkImpl).WillWaitOnPermit < scheduler.(*Scheduler).bindingCycle
      for: 5ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {schedshake.io/probe: time-out-at-permit}}
      spec: {containers: [{name: c, image: app}]}
  - update: {kind: Node, name: n0, unschedulable: true}
  - wait: 20ms
