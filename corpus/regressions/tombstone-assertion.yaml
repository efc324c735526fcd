version: 1
target: reference
defects: [tombstone-assertion]
finding: 'no-crash: panic in scheduler.assertPod'
seed: 1461
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5}
      spec: {containers: [{name: c, image: app}]}
  - break: {resource: pods}
  - delete: {kind: Pod, name: p5}
