version: 1
target: reference
defects: [evict-ignores-idle-room]
finding: 'justified-eviction: not needed'
seed: 28852
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5, namespace: ns1}
      spec: {containers: [{name: c, image: app}]}
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
        priorityClassName: c0
