version: 1
target: yunikorn
finding: 'fresh-scheduler-agrees: only a fresh scheduler binds a waiting pod [needs fail create pods/binding]'
seed: 1
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - fail: {call: create pods/binding}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - wait: 500ms
