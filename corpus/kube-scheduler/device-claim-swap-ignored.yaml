version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by DynamicResources [needs break resourceclaims or fail watch resourceclaims, recreate ResourceClaim]'
seed: 2301421162
steps:
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - break: {resource: resourceclaims}
  - recreate:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: null}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
