# Pods spread over two zones, and others follow them or keep away.
version: 1
steps:
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z0}}
      status: {capacity: {cpu: "4", memory: 4Gi, pods: "10"}}
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: z1}}
      status: {capacity: {cpu: "4", memory: 4Gi, pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        topologySpreadConstraints:
          - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: a}}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        topologySpreadConstraints:
          - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: a}}}
  - settle
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: a}}}]
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: a}}}]
