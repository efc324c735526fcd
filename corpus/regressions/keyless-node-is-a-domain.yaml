version: 1
target: reference
defects: [keyless-node-is-a-domain]
finding: 'no-irrelevant-influence: PodTopologySpread changes its verdict [needs Pod.topologySpreadConstraints]'
seed: 58569
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {}
