version: 1
target: volcano
targetVersion: v1.15.1
finding: 'legal-placement: resources [needs huge amount]'
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {memory: "10E"}}}]
