version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'legal-placement: host port [needs bind Pod or Pod.nodeName, delete Pod or preemption or update Pod or fail or Pod.annotations]'
seed: 5169
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers:
          - name: c
            image: app
            ports: [{hostPort: 80, containerPort: 80, hostIP: 10.0.0.1}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers:
          - name: c
            image: app
            ports: [{hostPort: 80, containerPort: 80, hostIP: 10.0.0.1}]
  - bind: {name: p3, node: n0}
  - delete: {kind: Pod, name: p3, force: true}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, ports: [{hostPort: 80, containerPort: 80}]}]
