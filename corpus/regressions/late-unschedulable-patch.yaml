version: 1
target: reference
defects: [late-unschedulable-patch]
finding: 'truthful-status: a bound pod is marked unscheduled'
seed: 32481
steps:
  - pause: {at: before update pods/status, for: 2ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
  - bind: {name: p2, node: n0}
