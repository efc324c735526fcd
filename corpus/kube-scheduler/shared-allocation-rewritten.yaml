version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'legal-placement: a device given out twice, though no binding had failed [needs Pod.schedulingGroup, delete Pod]'
featureGates: {GenericWorkload: true}
seed: 1681285576
steps:
  - create:
      apiVersion: scheduling.k8s.io/v1beta1
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {schedulingPolicy: {gang: {minCount: 2}}}
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d1}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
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
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        containers: [{image: app, name: c}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
        schedulingGroup: {podGroupName: g0}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1}
      spec:
        containers: [{image: w2, name: c}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
        schedulingGroup: {podGroupName: g0}
  - delete: {kind: Pod, name: p0, force: true}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
