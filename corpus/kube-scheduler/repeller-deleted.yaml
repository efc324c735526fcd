version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'no-lost-wakeup: rejected by InterPodAffinity [needs Pod.podAntiAffinity, delete Pod or delete Node or preemption or fail or Pod.annotations]'
seed: 43523
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      spec: {taints: [{key: t0, value: x, effect: NoExecute}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: topology.kubernetes.io/zone}]
  - update:
      kind: Pod
      name: p0
      tolerations: [{key: t0, operator: Exists, effect: NoSchedule}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {pods: "10"}}
  - delete: {kind: Pod, name: p2}
