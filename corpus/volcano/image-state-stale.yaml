version: 1
target: volcano
targetVersion: v1.15.1
finding: 'fresh-scheduler-agrees: the scores of node order differ [needs Node.images]'
needsLocks: true
seed: 1435182770
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}, images: [{names: ['w1:latest']}]}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status:
        capacity: {pods: "10"}
        images: [{names: ['w1:latest'], sizeBytes: 1950548275}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: w1}]}
