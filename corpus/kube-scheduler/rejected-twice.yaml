version: 1
target: kube-scheduler
targetVersion: v1.37.3
needsRace: true
needsLocks: true
finding: 'no-data-race: runtime.(*waitingPod).stopWithStatus'
seed: 44240
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5, annotations: {schedshake.io/probe: time-out-at-permit}}
      spec: {containers: [{name: c, image: app}]}
  - delete: {kind: Pod, name: p3}
  - pause:
      at: RLock in cache.(*cacheImpl).IsAssumedPod < scheduler.(*Scheduler).deletePodFromSchedulingQueue
      for: 3ms
  - delete: {kind: Pod, name: p2}
  - delete: {kind: Pod, name: p5}
