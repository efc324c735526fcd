version: 1
target: volcano
targetVersion: v1.15.1
finding: 'legal-placement: its own anti-affinity [needs preemption]'
start:
  - kind: ConfigMap
    apiVersion: v1
    metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: "enqueue, allocate, preempt, backfill"
        tiers:
        - plugins: [{name: priority}, {name: predicates}]
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - settle
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: a}}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: c0
