version: 1
target: reference
defects: [nominee-counts-as-placed]
finding: 'no-unexplained-error: from the scheduler itself [needs preemption]'
seed: 35537
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
  - update: {kind: Node, name: n0, allocatable: {cpu: "4"}}
  - delete: {kind: Pod, name: p0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: 'big:1', resources: {requests: {cpu: "3"}}}]
