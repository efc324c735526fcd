version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by InterPodAffinity [needs Pod.podAntiAffinity, add Node or recreate Node or update Node labels or pause or lag nodes or break nodes]'
seed: 28549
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
            requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: kubernetes.io/hostname}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2}
      status: {capacity: {pods: "10"}}
