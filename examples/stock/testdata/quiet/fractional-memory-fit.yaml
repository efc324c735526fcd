# Rounded up, 0.2Gi and 0.8Gi pass 1Gi by a byte, so the scheduler refuses p1.
version: 1
target: kube-scheduler
targetVersion: v1.37.2
start:
  - apiVersion: v1
    kind: Node
    metadata: {name: n0}
    status: {capacity: {memory: 1Gi, pods: "10"}}
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {memory: 0.2Gi}}}]
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {memory: 0.8Gi}}}]
