version: 1
target: volcano
targetVersion: v1.15.1
finding: 'no-crash: panic in capacity.(*capacityPlugin).OnSessionOpen [needs Queue.parent, preemption]'
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, preempt"
        tiers:
        - plugins: [{name: priority}, {name: capacity, enableHierarchy: true}]
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Queue
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: q0}
      spec: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {scheduling.volcano.sh/queue-name: q0}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {scheduling.volcano.sh/queue-name: q0}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: c0
        schedulingGates: [{name: g}]
  - create:
      kind: Queue
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: q1}
      spec: {parent: q0}
  - ungate: {name: p1}
