version: 1
target: kube-scheduler
targetVersion: v1.35.4
needsLocks: true
finding: 'no-lost-pod: a pod that was recreated stays in flight [after a pod left during its attempt]'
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
