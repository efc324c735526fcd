version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by DynamicResources [needs ResourceSlice.allowMultipleAllocations]'
seed: 43444798
steps:
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
      spec: {extendedResourceName: example.com/widget}
  - create:
      kind: ResourceClaimTemplate
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpus}
      spec:
        metadata: {}
        spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - create: {kind: Node, apiVersion: v1, metadata: {name: n1}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2, labels: {kubernetes.io/hostname: n2}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers:
          - {name: c, image: 'big:1', resources: {limits: {example.com/widget: "1"}}}
        resourceClaims: [{name: d0, resourceClaimTemplateName: gpus}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: w2, resources: {limits: {example.com/widget: "1"}}}]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
        resourceClaims: [{name: d1, resourceClaimTemplateName: gpus}]
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: network}
      spec:
        driver: gpu.example.com
        pool: {name: network, generation: 1, resourceSliceCount: 1}
        allNodes: true
        devices:
          - name: gpu0
            capacity: {memory: {value: 4Gi, requestPolicy: {default: 1Gi}}}
            allowMultipleAllocations: true
