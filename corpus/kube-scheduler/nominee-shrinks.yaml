version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by NodeResourcesFit [needs preemption or nominate Pod or fail create pods/binding, update Pod requests]'
seed: 5114
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 100
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z0}}
      status: {capacity: {cpu: "4", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - terminate: {name: p0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchExpressions: [{key: app, operator: Exists}]}
                topologyKey: topology.kubernetes.io/zone
        priorityClassName: c0
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
  - resize: {name: p2, requests: {cpu: 1m}}
