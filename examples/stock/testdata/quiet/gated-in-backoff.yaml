# p1 is gated while its claim is missing, which outlasts its backoff.
version: 1
target: kube-scheduler
seed: 26946
steps:
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: null}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - settle: {}
  - delete: {kind: ResourceClaim, name: d0}
  - settle: {}
  - settle: {}
  - settle: {}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: null}}
