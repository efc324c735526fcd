version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: the termination that held up its preemption has ended'
seed: 64502
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000000000
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c2}
      value: 10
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
        containers:
          - name: c
            image: app
            ports: [{hostPort: 81, containerPort: 80}]
            resources: {requests: {cpu: 500m}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers:
          - name: c
            image: app
            ports: [{containerPort: 80}]
            resources: {requests: {cpu: 1500m}}
        hostNetwork: true
        priorityClassName: c2
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app, ports: [{hostPort: 81, containerPort: 80}]}]
        priorityClassName: c0
  - delete: {kind: Pod, name: p4}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app, ports: [{containerPort: 80}]}]
        nodeName: n0
        hostNetwork: true
