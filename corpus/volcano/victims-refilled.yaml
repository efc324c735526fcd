version: 1
target: volcano
targetVersion: v1.15.1
finding: 'justified-eviction: preempt below minMember, with three plugins offering victims in a tier [needs preemption]'
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, preempt"
        tiers:
        - plugins: [{name: priority}, {name: gang}, {name: conformance}]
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
      status: {capacity: {cpu: "3", pods: "10"}}
  - create:
      kind: PodGroup
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: g0}
      spec: {minMember: 1, priorityClassName: c0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {scheduling.k8s.io/group-name: g0}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, annotations: {scheduling.k8s.io/group-name: g0}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - settle
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        priorityClassName: c0
