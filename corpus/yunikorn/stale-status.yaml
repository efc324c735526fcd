version: 1
target: yunikorn
finding: 'truthful-status: it wrote the phase [needs bind Pod or recreate Pod]'
seed: 4280200464
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      spec: {taints: [{key: t0, effect: NoSchedule}]}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec: {containers: [{name: c, image: app}]}
  - settle: {}
  - bind: {name: p4, node: n0}
