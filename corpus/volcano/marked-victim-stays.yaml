version: 1
target: volcano
targetVersion: v1.15.1
finding: 'fresh-scheduler-agrees: only a fresh scheduler''s queue check refuses [needs fail delete pods or fail update pods/status]'
seed: 558209754
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, reclaim, allocate, backfill, preempt"
        tiers:
        - plugins: [{name: priority}, {name: gang, enablePreemptable: false, enableReclaimable: false}, {name: conformance}, {name: predicates}, {name: capacity, enableHierarchy: true}, {name: overcommit}, {name: drf, enablePreemptable: false}, {name: nodeorder}, {name: binpack}]
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: Queue
      metadata: {name: q1}
      spec: {capability: {cpu: "2"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2}
      status: {capacity: {cpu: "2"}}
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: Queue
      metadata: {name: q2}
      spec: {deserved: {cpu: 1500m}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p0
        namespace: ns1
        annotations: {scheduling.volcano.sh/queue-name: q1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5, annotations: {scheduling.k8s.io/group-name: g0}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p3
        namespace: ns1
        annotations: {scheduling.volcano.sh/queue-name: q1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
        nodeName: n2
  - fail: {call: delete pods}
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {minMember: 1, queue: q2}
