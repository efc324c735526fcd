version: 1
target: volcano
targetVersion: v1.15.1
finding: 'what-if-is-true: queue check allows only with a victim counted out [needs update Queue]'
seed: 1912546183
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, backfill, reclaim, preempt"
        tiers:
        - plugins: [{name: priority}, {name: gang}, {name: predicates}, {name: capacity}, {name: binpack}]
        configurations:
        - {name: preempt, arguments: {enableTopologyAwarePreemption: true}}
steps:
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: Queue
      metadata: {name: q1}
      spec: {}
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: Queue
      metadata: {name: q2}
      spec: {}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "4", pods: "10"}}
  - update:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: Queue
      name: q2
      patch: {status: {state: Closing}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {scheduling.volcano.sh/queue-name: q2}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
