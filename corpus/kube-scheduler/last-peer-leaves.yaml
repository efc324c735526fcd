version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by InterPodAffinity [needs Pod.podAffinity, delete Pod or update Pod labels or update Node labels or delete Node or preemption, second Node]'
seed: 47308
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, namespace: ns1, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, ports: [{hostPort: 80, containerPort: 80}]}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, ports: [{hostPort: 80, containerPort: 80}]}]
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: a}}
                topologyKey: kubernetes.io/hostname
                namespaceSelector: {}
  - update: {kind: Pod, namespace: ns1, name: p0, labels: {app: b}}
