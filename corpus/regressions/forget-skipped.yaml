version: 1
target: reference
defects: [forget-skipped]
finding: 'cache-matches-api: a deleted pod keeps its room'
seed: 51211
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - pause: {at: bind, for: 2ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec: {containers: [{name: c, image: app}]}
  - delete: {kind: Pod, name: p1}
