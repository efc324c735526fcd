# Only an init container with restartPolicy Always holds its host port.
version: 1
target: kube-scheduler
targetVersion: v1.37.2
start:
  - apiVersion: v1
    kind: Node
    metadata: {name: n0}
    status: {capacity: {cpu: "4", pods: "10"}}
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        initContainers: [{name: i, image: app, restartPolicy: Never, ports: [{containerPort: 80, hostPort: 80}]}]
        containers: [{name: c, image: app}]
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1}
      spec:
        initContainers: [{name: i, image: app, restartPolicy: Never, ports: [{containerPort: 80, hostPort: 80}]}]
        containers: [{name: c, image: app}]
