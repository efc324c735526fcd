# An important pod evicts the victim that no disruption budget protects.
version: 1
steps:
  - create: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z0}}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: z0}}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1, labels: {app: b}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - create: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b0}, spec: {minAvailable: 1, selector: {matchLabels: {app: a}}}}
  - settle
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        priorityClassName: high
