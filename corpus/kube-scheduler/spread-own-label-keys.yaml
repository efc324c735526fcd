version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by PodTopologySpread [needs Pod.matchLabelKeys, update Pod labels]'
seed: 43361
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z2}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3, labels: {app: b}}
      spec: {containers: [{name: c, image: 'big:1'}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6, labels: {app: b}}
      spec:
        containers: [{name: c, image: app}]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {}
            minDomains: 3
            matchLabelKeys: [app]
  - update: {kind: Pod, name: p6, labels: {app: a}}
