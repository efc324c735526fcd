version: 1
target: kube-scheduler
targetVersion: v1.34.4
needsRace: true
finding: 'no-data-race: framework.(*PodInfo).GetPod and framework.(*PodInfo).Update'
seed: 1053972
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {memory: 3Gi}}}]
  - update:
      kind: Pod
      name: p0
      labels: {app: null}
      tolerations: [{operator: Exists}]
