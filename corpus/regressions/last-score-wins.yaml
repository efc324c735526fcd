version: 1
target: reference
defects: [last-score-wins]
finding: 'best-node: not the best score'
seed: 49597
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          nodeAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - weight: 1
                preference:
                  matchExpressions: [{key: topology.kubernetes.io/zone, operator: NotIn, values: [z0]}]
