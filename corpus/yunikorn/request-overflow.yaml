version: 1
target: yunikorn
finding: 'legal-placement: resources [needs huge amount]'
seed: 2894330438
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers:
          - name: c
            image: app
            resources: {requests: {ephemeral-storage: 10E}}
