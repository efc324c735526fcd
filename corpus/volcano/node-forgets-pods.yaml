version: 1
target: volcano
targetVersion: v1.15.1
finding: 'legal-placement: resources [needs recreate Node]'
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate"
        tiers:
        - plugins: [{name: predicates}]
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - settle
  - delete: {kind: Node, name: n0}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", pods: "10"}}
  - settle
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
