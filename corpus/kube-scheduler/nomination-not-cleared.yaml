version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'cache-matches-api: a nomination is only in the API [needs Pod.annotations or Pod.volumes or Pod.resourceClaims or pause or lag or break]'
seed: 36950
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "3", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p1
        namespace: ns1
        annotations: {schedshake.io/probe: time-out-at-permit}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
        priorityClassName: c0
