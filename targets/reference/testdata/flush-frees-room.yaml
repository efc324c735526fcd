# The flush refuses a nominee, whose room then wakes the pod that is due a moment later.
version: 1
target: reference
seed: 46175
steps:
  - create: {kind: Node, apiVersion: v1, metadata: {name: n2}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p7}
      spec: {containers: [{name: c, image: app}]}
  - nominate: {name: p2, node: n2}
  - wait: 5m40s
