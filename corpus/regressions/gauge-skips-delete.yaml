version: 1
target: reference
defects: [gauge-skips-delete]
finding: 'metrics-match: pending_pods{queue=unschedulable} is too high'
seed: 23242
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - bind: {name: p0, node: n0}
