version: 1
target: kube-scheduler
targetVersion: v1.35.4
needsLocks: true
finding: 'no-lost-pod: a deleted pod stays in flight [needs recreate Pod]'
seed: 9641
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - pause:
      at: RLock in cache.(*cacheImpl).IsAssumedPod < scheduler.(*Scheduler).deletePodFromSchedulingQueue
      for: 2ms
  - recreate:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - recreate:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
