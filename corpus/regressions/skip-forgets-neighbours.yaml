version: 1
target: reference
defects: [skip-forgets-neighbours]
finding: 'shortcuts-change-nothing: InterPodAffinity refuses if it is not skipped [needs Pod.podAntiAffinity, preemption]'
seed: 51219
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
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
        priorityClassName: c0
