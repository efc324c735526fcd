version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by InterPodAffinity [needs Pod.namespaceSelector]'
seed: 7621
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {}
                topologyKey: kubernetes.io/hostname
                namespaceSelector: {matchLabels: {team: x}}
  - update: {kind: Namespace, name: default, labels: {team: x}}
