version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by DynamicResources [needs fail or Pod.annotations]'
seed: 43957
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d1}
      spec: {devices: {requests: null}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {schedshake.io/probe: time-out-at-permit}}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
