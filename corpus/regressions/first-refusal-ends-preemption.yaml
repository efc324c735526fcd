version: 1
target: reference
defects: [first-refusal-ends-preemption]
finding: 'no-missed-preemption: nothing is evicted [needs preemption, terminate Pod]'
seed: 13382
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "1", memory: 4Gi, pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, namespace: ns1}
      spec: {containers: [{name: c, image: app}]}
  - terminate: {namespace: ns1, name: p1}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5, namespace: ns1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - terminate: {namespace: ns1, name: p4}
