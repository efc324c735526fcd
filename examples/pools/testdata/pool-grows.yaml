# Only the events of its pool can wake p0: first the pool appears, and then it gains a node.
version: 1
target: kube-scheduler
steps:
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n0}
      status: {capacity: {cpu: "4", pods: "10"}}
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n1}
      status: {capacity: {cpu: "4", pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0, labels: {example.com/pool: batch}}
      spec: {containers: [{name: c, image: app}]}
  - settle: {}
  - create: {apiVersion: example.com/v1, kind: NodePool, metadata: {name: batch}, spec: {nodes: [gone]}}
  - settle: {}
  - update: {kind: NodePool, name: batch, patch: {spec: {nodes: [n1]}}}
