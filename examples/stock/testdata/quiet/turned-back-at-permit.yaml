# p1 finds a node and is rejected at Permit, so it has no cause to preempt.
version: 1
target: kube-scheduler
seed: 54341
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
      value: 1000
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        schedulerName: another-scheduler
        priorityClassName: c1
  - nominate: {name: p3, node: n1}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {schedshake.io/probe: reject-at-permit}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        priorityClassName: c1
