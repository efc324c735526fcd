version: 1
target: reference
defects: [binder-outlives-stop]
finding: 'no-goroutine-leak: framework.(*Wait).Await'
seed: 17972
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {schedshake.io/gang: pair}}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p2
        labels: {schedshake.io/gang: pair}
        annotations: {schedshake.io/gang-min: "2"}
      spec: {containers: [{name: c, image: app}]}
  - restart: {}
