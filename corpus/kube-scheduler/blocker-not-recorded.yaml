version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: what blocked its preemption is not among its rejectors'
seed: 60762
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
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
        containers: [{name: c, image: app, ports: [{hostPort: 80, containerPort: 80}]}]
        priorityClassName: c0
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, ports: [{hostPort: 80, containerPort: 80}]}]
  - recreate:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: network}
      spec:
        driver: gpu.example.com
        pool: {name: network, generation: 1, resourceSliceCount: 1}
        allNodes: true
        devices: [{name: gpu0}]
