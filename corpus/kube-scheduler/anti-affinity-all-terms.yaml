version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'no-lost-wakeup: rejected by InterPodAffinity [needs Pod.podAntiAffinity, delete Pod or delete Node or update Pod labels or preemption or fail or Pod.annotations]'
seed: 48568
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2, labels: {kubernetes.io/hostname: n2}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3, labels: {app: a}}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: topology.kubernetes.io/zone}
              - labelSelector: {matchLabels: {app: a}}
                topologyKey: kubernetes.io/hostname
  - update: {kind: Pod, name: p3, labels: {app: null}}
