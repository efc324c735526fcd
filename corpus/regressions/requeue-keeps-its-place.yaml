version: 1
target: reference
defects: [requeue-keeps-its-place]
finding: 'queue-order: time [needs pause, update Pod]'
seed: 48202
steps:
  - pause: {at: node-update, for: 1s}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - resize: {name: p1, requests: {cpu: "1"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: w0}]}
