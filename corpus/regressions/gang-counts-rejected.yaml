version: 1
target: reference
defects: [gang-counts-rejected]
finding: 'gang-atomicity: bound short of the minimum'
seed: 62972
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {cpu: "3", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p0
        labels: {schedshake.io/gang: pair}
        annotations: {schedshake.io/gang-min: "2"}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p1
        labels: {schedshake.io/gang: pair}
        annotations: {schedshake.io/gang-min: "2"}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, labels: {schedshake.io/gang: pair}}
      spec: {containers: [{name: c, image: app}]}
