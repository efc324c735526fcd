version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'justified-eviction: not needed, after its own evictions [needs preemption, restart]'
seed: 1660709133
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
      value: 1000000000
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", pods: "1"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "2"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2}
      status: {capacity: {pods: "1"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}], nodeName: n1}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec: {containers: [{name: c, image: app}], nodeName: n1}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}], nodeName: n0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec: {containers: [{name: c, image: app}], nodeName: n2}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec: {containers: [{name: c, image: app}], priorityClassName: c0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
        priorityClassName: c1
  - restart: {}
