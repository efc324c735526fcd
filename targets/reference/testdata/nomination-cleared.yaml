# A pod that loses its nomination must be tried again.
version: 1
target: reference
seed: 58524
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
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
  - terminate: {name: p0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: c1
  - nominate: {namespace: ns1, name: p3}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
        priorityClassName: c1
