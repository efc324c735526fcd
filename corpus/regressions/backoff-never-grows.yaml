version: 1
target: reference
defects: [backoff-never-grows]
finding: 'retry-timing: a backoff is too short [needs fail create pods/binding]'
seed: 47798
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "2"}}
  - fail: {call: create pods/binding, count: 2}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
  - wait: 1s
