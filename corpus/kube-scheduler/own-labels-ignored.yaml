version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'no-lost-wakeup: rejected by InterPodAffinity [needs Pod.podAffinity, update Pod labels]'
seed: 56543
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
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: b}}
                topologyKey: kubernetes.io/hostname
  - update: {kind: Pod, name: p0, labels: {app: b}}
