version: 1
defects: [condition-in-place, gauge-skips-delete]
seed: 10812
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p0
        labels: {app: a, schedshake.io/gang: pair}
        annotations: {schedshake.io/gang-min: "2"}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p1
        labels: {app: a, schedshake.io/gang: pair}
        annotations: {schedshake.io/gang-min: "2"}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n0
        labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z2}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, labels: {app: b}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p3
        labels: {app: a, schedshake.io/gang: pair}
        annotations: {schedshake.io/gang-min: "2"}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1", memory: 1Gi}}}]
  - resize: {name: p3, requests: {cpu: "1"}}
  - delete: {kind: Node, name: n0}
  - restart: {}
