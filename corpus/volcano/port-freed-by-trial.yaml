version: 1
target: volcano
targetVersion: v1.15.1
finding: 'legal-placement: host port [needs preemption]'
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, preempt, backfill"
        tiers:
        - plugins: [{name: gang}, {name: predicates}]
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
        containers: [{name: c, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
  - settle
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
