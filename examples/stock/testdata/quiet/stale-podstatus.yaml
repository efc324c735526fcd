# p0 is in the middle of a pod-level resize from 3 CPUs to 1, so the scheduler rightly counts 3.
version: 1
target: kube-scheduler
targetVersion: v1.37.2
start:
  - apiVersion: v1
    kind: Node
    metadata: {name: n0}
    status: {capacity: {cpu: "4", pods: "10"}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p0}
    spec:
      nodeName: n0
      resources: {requests: {cpu: "1"}}
      containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
    status:
      phase: Running
      containerStatuses: [{name: c, image: app, imageID: "", ready: true, restartCount: 0, allocatedResources: {cpu: "1"}, resources: {requests: {cpu: "1"}}}]
      allocatedResources: {cpu: "3"}
      resources: {requests: {cpu: "3"}}
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
