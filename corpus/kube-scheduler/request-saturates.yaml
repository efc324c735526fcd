version: 1
target: kube-scheduler
targetVersion: v1.38.0-rc.0
finding: 'legal-placement: resources [needs huge amount]'
seed: 1117236345
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: 1E, pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 7Ei}}}]
