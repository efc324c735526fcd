version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'no-crash: panic in tracker.(*Tracker).syncSlice [needs DeviceTaintRule, update ResourceSlice or recreate ResourceSlice]'
seed: 506492284
steps:
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: n0}
      spec:
        driver: gpu.example.com
        pool: {name: n0, generation: 1, resourceSliceCount: 1}
        nodeName: n0
  - pause:
      at: RLock in cache.(*threadSafeMap).List < cache.(*cache).List < tracker.(*Tracker).syncSlice
      for: 2ms
  - update:
      kind: ResourceSlice
      name: n0
      patch: {spec: {devices: [{name: gpu0}]}}
  - create:
      apiVersion: resource.k8s.io/v1
      kind: DeviceTaintRule
      metadata: {name: rule}
      spec:
        deviceSelector: {driver: gpu.example.com}
        taint: {effect: NoSchedule, key: t0}
