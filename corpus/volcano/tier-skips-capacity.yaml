version: 1
target: volcano
targetVersion: v1.15.1
finding: 'justified-eviction: reclaim below the guarantee, with a tier that offers victims without the capacity plugin [needs Queue.guarantee or Queue.deserved]'
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, reclaim"
        tiers:
        - plugins: [{name: priority}, {name: conformance}]
        - plugins: [{name: capacity, enableHierarchy: true}]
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
      spec: {deserved: {cpu: "2"}, guarantee: {resource: {cpu: "2"}}}
  - create:
      kind: Queue
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: q1}
      spec: {deserved: {cpu: "2"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {scheduling.volcano.sh/queue-name: q0}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - settle
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {scheduling.volcano.sh/queue-name: q1}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
