version: 1
target: reference
defects: [late-unschedulable-patch]
finding: 'truthful-status: a bound pod is marked unscheduled'
seed: 34785
steps:
  - fail: {call: create pods/binding, after: true}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5}
      spec: {containers: [{name: c, image: app}]}
