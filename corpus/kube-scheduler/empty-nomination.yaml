version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'cache-matches-api: a nomination to no node'
seed: 18205
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
