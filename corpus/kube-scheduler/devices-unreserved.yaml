version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by DynamicResources, then another pod changed'
seed: 10091
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: -10
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "3", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6, annotations: {schedshake.io/probe: wait-at-prebind}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: c0
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d1}
      spec: {devices: {requests: null}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p8, annotations: {schedshake.io/probe: time-out-at-permit}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
