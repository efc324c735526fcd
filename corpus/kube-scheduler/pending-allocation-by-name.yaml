version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'fresh-scheduler-agrees: only the running scheduler''s DynamicResources refuses [needs ResourceSlice.bindingConditions, recreate ResourceClaim]'
seed: 857821417
steps:
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: card}
      spec:
        driver: gpu.example.com
        pool: {name: card, generation: 1, resourceSliceCount: 2}
        perDeviceNodeSelection: true
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: card-parts}
      spec:
        driver: gpu.example.com
        pool: {name: card, generation: 1, resourceSliceCount: 2}
        devices:
          - name: part0
            allNodes: true
            bindingConditions: [example.com/attached]
          - {name: part1, allNodes: true}
        perDeviceNodeSelection: true
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - delete: {kind: Pod, name: p0}
  - delete: {kind: ResourceClaim, name: d0}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec:
        devices:
          requests:
            - {name: r0, exactly: {deviceClassName: gpu}}
            - {name: r1, exactly: {deviceClassName: gpu}}
