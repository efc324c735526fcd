version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'what-if-is-true: InterPodAffinity is skipped, though a nominee would make it refuse [needs Pod.podAntiAffinity]'
seed: 30935
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: topology.kubernetes.io/zone}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec: {containers: [{name: c, image: w2}]}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {pods: "10"}}
