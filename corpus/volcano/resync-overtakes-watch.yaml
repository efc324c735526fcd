version: 1
target: volcano
targetVersion: v1.15.1
finding: 'no-false-unschedulable: a pod that fits is not allocated [needs delete Pod or update Pod or bind Pod or preemption, fail]'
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
  - fail: {call: create pods/binding, after: true}
  - pause: {at: after get pods, for: 5ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - wait: 1ms
  - delete: {kind: Pod, name: p0, force: true}
  - settle
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
