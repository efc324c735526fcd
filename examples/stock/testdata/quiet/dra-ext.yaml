# A DeviceClass backs example.com/gpu, so the node need not list it.
version: 1
target: kube-scheduler
targetVersion: v1.37.2
start:
  - apiVersion: v1
    kind: Node
    metadata: {name: n0}
    status: {capacity: {cpu: "4", pods: "10"}}
  - apiVersion: resource.k8s.io/v1
    kind: DeviceClass
    metadata: {name: gpu}
    spec: {extendedResourceName: example.com/gpu}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: n0}
    spec:
      driver: gpu.example.com
      pool: {name: n0, generation: 1, resourceSliceCount: 1}
      nodeName: n0
      devices: [{name: gpu0}]
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {example.com/gpu: "1"}, limits: {example.com/gpu: "1"}}}]
