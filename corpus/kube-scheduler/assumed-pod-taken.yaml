version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by NodeResourcesFit [needs bind Pod, pause or lag or break or Pod.annotations or Pod.volumes or DeviceClass, second Node]'
seed: 58585
start:
  - {kind: Node, apiVersion: v1, metadata: {name: n1}, spec: {unschedulable: true}}
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "4", memory: 4Gi, pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2}
      status: {capacity: {cpu: "4", memory: 4Gi, pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p8}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
  - pause: {at: before create pods/binding, for: 5ms, count: 3}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p10}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p11}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p12}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p9}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
  - bind: {name: p12, node: n1}
