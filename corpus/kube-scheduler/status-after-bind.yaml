version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'truthful-status: a bound pod is marked unscheduled [needs fail create pods/binding or bind Pod or restart or pause or lag or break]'
seed: 19142
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - fail: {call: create pods/binding, after: true}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
