version: 1
target: yunikorn
finding: 'no-informer-mutation: Pod spec.nodeName'
seed: 1
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - pause: {at: before create pods/binding, for: 1s}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - wait: 500ms
  - update: {kind: Pod, name: p0, labels: {app: a}}
