version: 1
target: reference
defects: [condition-in-place, gauge-skips-delete]
finding: 'no-informer-mutation: Pod status.conditions'
seed: 54390
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
