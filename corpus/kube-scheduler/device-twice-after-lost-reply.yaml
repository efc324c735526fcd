version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'legal-placement: a device given out twice [needs fail update resourceclaims/status]'
start:
  - kind: Node
    apiVersion: v1
    metadata: {name: n0}
    status: {capacity: {pods: "10"}}
  - kind: DeviceClass
    apiVersion: resource.k8s.io/v1
    metadata: {name: gpu}
  - kind: ResourceSlice
    apiVersion: resource.k8s.io/v1
    metadata: {name: n0}
    spec:
      driver: gpu.example.com
      pool: {name: n0, generation: 1, resourceSliceCount: 1}
      nodeName: n0
      devices: [{name: gpu0}]
  - kind: ResourceClaim
    apiVersion: resource.k8s.io/v1
    metadata: {name: d0}
    spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - kind: ResourceClaim
    apiVersion: resource.k8s.io/v1
    metadata: {name: d2}
    spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
steps:
  - lag: {resource: resourceclaims, for: 5ms}
  - fail: {call: update resourceclaims/status, after: true}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d2, resourceClaimName: d2}]
