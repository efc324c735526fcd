version: 1
target: volcano
targetVersion: v1.15.1
finding: 'no-crash: stack overflow in capacity.(*queueAttr).Clone [needs Queue.parent]'
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, backfill"
        tiers:
        - plugins: [{name: capacity, enableHierarchy: true}]
steps:
  - create:
      kind: Queue
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: q0}
      spec: {}
  - create:
      kind: Queue
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: q1}
      spec: {parent: q0}
  - update: {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, name: q0, patch: {spec: {parent: q1}}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
