# A second pod waits for room, and gets it when the first has gone.
version: 1
steps:
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {cpu: "1", memory: 4Gi, pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec: &one-cpu
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: *one-cpu}
  - settle
  - delete: {kind: Pod, name: p0}
