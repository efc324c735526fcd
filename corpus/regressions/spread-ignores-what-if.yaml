version: 1
target: reference
defects: [spread-ignores-what-if]
finding: 'what-if-is-true: PodTopologySpread refuses only with a victim counted out [needs Pod.topologySpreadConstraints]'
seed: 35537
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app}]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {}
            minDomains: 3
