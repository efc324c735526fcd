version: 1
target: volcano
targetVersion: v1.15.1
finding: 'no-false-unschedulable: a pod that fits is not allocated, with preempt or reclaim before allocate [needs preemption]'
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, reclaim, allocate"
        tiers:
        - plugins: [{name: gang}, {name: predicates}, {name: capacity, enableHierarchy: true}]
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Queue
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: q0}
      spec: {deserved: {cpu: "1"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - settle
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {scheduling.volcano.sh/queue-name: q0}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
