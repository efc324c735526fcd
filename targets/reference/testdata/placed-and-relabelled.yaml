version: 1
target: reference
finding: 'no-lost-wakeup: an assumed pod changed before it was bound'
seed: 33192
steps:
  - pause: {at: deliver nodes, for: 1s}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: a}}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {}
                topologyKey: kubernetes.io/hostname
                matchLabelKeys: [app]
  - update: {kind: Pod, name: p1, tolerations: [{operator: Exists}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, labels: {app: a}}
      spec: {containers: [{name: c, image: app}]}
  - break: {resource: pods}
  - update: {kind: Pod, name: p2, labels: {app: null}}
