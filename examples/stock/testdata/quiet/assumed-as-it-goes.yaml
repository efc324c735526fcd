# p1 is deleted during its own cycle, and is assumed until its wait at Permit ends.
version: 1
target: kube-scheduler
seed: 46226
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n1
        labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: z2}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {schedshake.io/probe: time-out-at-permit}}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: a}}
                topologyKey: topology.kubernetes.io/zone
  - update: {kind: Pod, name: p1, labels: {app: a}}
  - wait: 3ms
  - update: {kind: Node, name: n1, labels: {topology.kubernetes.io/zone: z1}}
  - delete: {kind: Pod, name: p1}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: kubernetes.io/hostname}]
