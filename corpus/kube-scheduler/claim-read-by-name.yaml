version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'legal-placement: devices that do not suit their claim [needs recreate ResourceClaim]'
seed: 13382
steps:
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: n0}
      spec:
        driver: gpu.example.com
        pool: {name: n0, generation: 1, resourceSliceCount: 1}
        nodeName: n0
        devices: [{name: gpu0}]
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec:
        devices:
          requests: [{name: r0, firstAvailable: [{name: second, deviceClassName: gpu}]}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - pause:
      at: RLock in cache.(*threadSafeMap).List < cache.(*cache).List < tracker.(*Tracker).ListPatchedResourceSlices
      for: 5ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - delete: {kind: ResourceClaim, name: d0}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
