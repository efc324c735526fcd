version: 1
target: volcano
targetVersion: v1.15.1
seed: 4032099676
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, backfill, preempt"
        tiers:
        - plugins: [{name: priority}, {name: gang, enablePreemptable: false}, {name: conformance}]
        - plugins: [{name: predicates}, {name: capacity}, {name: resource-strategy-fit}, {name: sla}, {name: cdp}]
        configurations:
        - {name: preempt, arguments: {enableTopologyAwarePreemption: true}}
steps:
  - create: {kind: Node, apiVersion: v1, metadata: {name: n0}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec: {containers: [{name: c, image: app}], nodeName: n0}
  - fail: {call: delete pods}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - pause: {at: before patch events, for: 2ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec: {containers: [{name: c, image: app}]}
  - restart: {}
