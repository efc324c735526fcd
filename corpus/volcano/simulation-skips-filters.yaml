version: 1
target: volcano
targetVersion: v1.15.1
finding: 'what-if-is-true: predicate check allows only with a victim counted out [needs Pod.ports or Pod.topologySpreadConstraints]'
seed: 631162241
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, preempt, allocate, backfill"
        tiers:
        - plugins: [{name: priority}, {name: gang}, {name: conformance}, {name: predicates}, {name: capacity, enableHierarchy: true, arguments: {ancestorReclaimLevel: 1}}, {name: overcommit}, {name: drf, enablePreemptable: false}, {name: nodeorder}, {name: binpack}]
        configurations:
        - {name: preempt, arguments: {enableTopologyAwarePreemption: true}}
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000000000
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: Queue
      metadata: {name: q0}
      spec: {}
  - create:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
      value: -10
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, ports: [{containerPort: 80}]}]
        hostNetwork: true
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        nodeName: n0
        priorityClassName: c1
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchLabels: {app: a}}
