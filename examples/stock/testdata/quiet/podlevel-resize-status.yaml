# p0 is an ordinary pod as a 1.36+ kubelet reports it, with pod-level status.
# The simulated kubelet carries out the resize in containerStatuses only, and the scheduler reads the pod-level status.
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
      containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
    status:
      phase: Running
      containerStatuses: [{name: c, image: app, imageID: "", ready: true, restartCount: 0, allocatedResources: {cpu: "3"}, resources: {requests: {cpu: "3"}}}]
      allocatedResources: {cpu: "3"}
      resources: {requests: {cpu: "3"}}
steps:
  - resize: {name: p0, requests: {cpu: "1"}}
  - settle
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
