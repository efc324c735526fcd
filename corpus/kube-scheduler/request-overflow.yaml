version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'legal-placement: resources [needs huge amount]'
seed: 28152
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
            resources: {requests: {cpu: "9223372036854775807"}}
