version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by PodTopologySpread [needs Pod.nodeSelector or Pod.nodeAffinity, update Node labels]'
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0, rack: "1"}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1, labels: {kubernetes.io/hostname: n1, rack: "1"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: a}}
      spec:
        containers: [{name: c, image: app}]
        nodeSelector: {rack: "1"}
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchLabels: {app: a}}
  - update: {kind: Node, name: n1, labels: {rack: "2"}}
