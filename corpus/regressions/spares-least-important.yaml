version: 1
target: reference
defects: [spares-least-important]
finding: 'best-victims: a victim that should be spared [needs preemption]'
seed: 30678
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
      status: {capacity: {cpu: "4", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - delete: {kind: Node, name: n0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        nodeName: n0
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "3", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        priorityClassName: c0
