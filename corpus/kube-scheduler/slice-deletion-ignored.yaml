version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by DynamicResources [needs delete ResourceSlice]'
seed: 1165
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
          requests: [{name: r0, exactly: {deviceClassName: gpu, allocationMode: All}}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d1}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: network}
      spec:
        driver: gpu.example.com
        pool: {name: network, generation: 1, resourceSliceCount: 1}
        allNodes: true
        devices: [{name: gpu0}]
  - delete: {kind: ResourceSlice, name: n0}
