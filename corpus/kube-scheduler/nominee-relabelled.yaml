version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by InterPodAffinity [needs nominate Pod, update Pod labels]'
seed: 4105666456
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: a}}
                topologyKey: kubernetes.io/hostname
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, labels: {app: a}}
      spec: {containers: [{name: c, image: app}]}
  - nominate: {name: p2, node: n0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: a}}
                topologyKey: kubernetes.io/hostname
  - update: {kind: Pod, name: p2, labels: {app: null}}
