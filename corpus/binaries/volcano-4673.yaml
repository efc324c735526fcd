version: 1
target: volcano
finding: 'no-crash: panic in capacity.(*queueAttr).Clone'
seed: 816
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, backfill"
        tiers:
        - plugins: [{name: gang}]
        - plugins: [{name: predicates}, {name: capacity, enableHierarchy: true}]
steps:
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: Queue
      metadata: {name: q0}
      spec: {capability: {cpu: "2"}}
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {scheduling.k8s.io/group-name: g0}}
      spec: {containers: [{name: c, image: app}]}
