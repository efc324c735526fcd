version: 1
target: kube-scheduler
targetVersion: v1.36.3
finding: 'no-lost-wakeup: rejected by DynamicResources [needs ResourceSlice.allowMultipleAllocations]'
seed: 1757037695
steps:
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: card}
      spec:
        driver: gpu.example.com
        pool: {name: card, generation: 1, resourceSliceCount: 2}
        perDeviceNodeSelection: true
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: card-parts}
      spec:
        driver: gpu.example.com
        pool: {name: card, generation: 1, resourceSliceCount: 2}
        devices:
          - name: part0
            capacity: {memory: {value: 4Gi, requestPolicy: {default: 1Gi}}}
            nodeName: n0
            allowMultipleAllocations: true
        perDeviceNodeSelection: true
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
            resources: {requests: {deviceclass.resource.kubernetes.io/gpu: "1"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers:
          - name: c
            image: app
            resources: {requests: {deviceclass.resource.kubernetes.io/gpu: "1"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers:
          - name: c
            image: app
            resources: {requests: {deviceclass.resource.kubernetes.io/gpu: "1"}}
