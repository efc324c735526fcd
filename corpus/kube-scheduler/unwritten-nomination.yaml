version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by NodeResourcesFit [needs delete Pod, pause or lag or break or fail, preemption]'
seed: 64211
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000000000
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2}
      status: {capacity: {cpu: "3", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - pause: {at: after patch pods/status, for: 20ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6}
      spec:
        containers: [{name: c, image: app}]
        nodeSelector: {kubernetes.io/hostname: n0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p7}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: c0
  - delete: {kind: Pod, name: p6}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - lag: {resource: pods, for: 20ms}
  - terminate: {name: p2}
  - delete: {kind: Pod, name: p7}
