version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by InterPodAffinity [needs Pod.podAntiAffinity, second term, update Pod labels]'
seed: 17569
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n0
        labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z1}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n1
        labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: z1}
      spec: {unschedulable: true, taints: [{key: t0, effect: NoSchedule}]}
      status: {capacity: {cpu: "4", memory: 4Gi, pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n2
        labels: {kubernetes.io/hostname: n2, topology.kubernetes.io/zone: z0}
      spec: {unschedulable: true, taints: [{key: t0, effect: NoSchedule}]}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        nodeName: n1
        tolerations: [{operator: Exists}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: b}}
                topologyKey: kubernetes.io/hostname
              - labelSelector: {matchLabels: {app: a}}
                topologyKey: topology.kubernetes.io/zone
  - update: {kind: Pod, name: p0, labels: {app: b}}
  - finish: {name: p1}
