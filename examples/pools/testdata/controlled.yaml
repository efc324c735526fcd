version: 1
steps:
  - custom: {name: make-pool}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0, labels: {example.com/pool: all}}
      spec: {containers: [{name: c, image: app}]}
  - create: {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {pods: 1}}}
