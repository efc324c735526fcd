version: 1
defects: [condition-in-place, gauge-skips-delete]
seed: 23596
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n0
        labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z1}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      kind: PodDisruptionBudget
      apiVersion: policy/v1
      metadata: {name: b0}
      spec:
        minAvailable: 2
        selector: {matchExpressions: [{key: app, operator: DoesNotExist}]}
      status:
        disruptionsAllowed: 0
        currentHealthy: 0
        desiredHealthy: 0
        expectedPods: 0
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
        nodeName: n0
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchLabels: {app: a}}
  - delete: {kind: Pod, name: p0}
  - delete: {kind: Node, name: n0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {memory: 2Gi}}}]
        nodeName: n0
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchLabels: {app: b}}
            nodeTaintsPolicy: Honor
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchLabels: {app: a}}
