version: 1
target: kube-scheduler
targetVersion: v1.36.3
finding: 'cache-matches-api: a nomination is only in the API [needs Pod.schedulingGates or Pod.resourceClaims, restart or break pods]'
seed: 3212172744
steps:
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d1}
      spec: {devices: {requests: null}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - fail: {call: update resourceclaims}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
  - delete: {kind: ResourceClaim, name: d1}
  - restart: {}
