version: 1
target: volcano
targetVersion: v1.15.1
seed: 3020773265
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - update: {kind: Node, name: n0, allocatable: {cpu: "1"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        nodeName: n0
  - resize: {name: p0, requests: {cpu: "2"}}
