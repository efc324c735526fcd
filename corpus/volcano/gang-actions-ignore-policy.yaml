version: 1
target: volcano
targetVersion: v1.15.1
finding: 'justified-eviction: gangpreempt for no higher priority [needs PriorityClass.preemptionPolicy or Pod.preemptionPolicy]'
seed: 364237709
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, backfill, gangreclaim, gangpreempt"
        tiers:
        - plugins: [{name: priority}, {name: gang, enablePreemptable: false, enableReclaimable: false}, {name: conformance}, {name: predicates, arguments: {predicate.CacheEnable: true}}, {name: capacity, enableHierarchy: true, arguments: {ancestorReclaimLevel: 1}}, {name: resource-strategy-fit}, {name: sla}, {name: cdp}]
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 100
      preemptionPolicy: Never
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
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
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
        priorityClassName: c0
