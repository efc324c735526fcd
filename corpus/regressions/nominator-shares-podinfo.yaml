version: 1
target: reference
defects: [nominator-shares-podinfo]
finding: 'no-shared-podinfo: written while shared'
seed: 18391
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec: {containers: [{name: c, image: app}]}
  - nominate: {name: p4, node: n0}
