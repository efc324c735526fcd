# A bind fails, a delete is missed while the watch is down, and the scheduler restarts.
version: 1
steps:
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z0}}
      status: {capacity: {cpu: "1", memory: 4Gi, pods: "10"}}
  - fail: {call: create pods/binding}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - wait: 3s
  - settle
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - break: {resource: pods}
  - delete: {kind: Pod, name: p0, force: true}
  - settle
  - restart
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
