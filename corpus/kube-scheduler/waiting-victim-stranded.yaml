version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'no-lost-wakeup: rejected by DefaultPreemption [needs Pod.annotations or pause, preemption]'
seed: 11397
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
      value: 1000
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "1", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4, annotations: {schedshake.io/probe: reject-at-permit}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        priorityClassName: c1
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p9, annotations: {schedshake.io/probe: wait-at-permit}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
