version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'what-if-is-true: PodTopologySpread allows only with a victim counted out [needs terminate Pod or Pod.finalizers]'
seed: 46199
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec: {containers: [{name: c, image: app}]}
  - terminate: {name: p0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: b}}
      spec:
        containers: [{name: c, image: app}]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [a, b]}]}
            minDomains: 3
