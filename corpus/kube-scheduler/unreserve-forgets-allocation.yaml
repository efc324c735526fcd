version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'legal-placement: a device given out twice [needs fail update resourceclaims or fail create resourceclaims or fail patch pods/status or DeviceClass.extendedResourceName or ResourceSlice.bindingConditions or delete ResourceClaim or Pod.annotations]'
seed: 2806576613
steps:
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
      kind: ResourceClaimTemplate
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpus}
      spec:
        metadata: {}
        spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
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
        devices: [{name: part0, allNodes: true}]
        perDeviceNodeSelection: true
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims:
          - {name: d0, resourceClaimName: d0}
          - {name: d1, resourceClaimTemplateName: gpus}
  - pause: {at: before Reserve, for: 2ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers:
          - name: c
            image: w0
            resources: {requests: {deviceclass.resource.kubernetes.io/gpu: "2"}}
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: network}
      spec:
        driver: gpu.example.com
        pool: {name: network, generation: 1, resourceSliceCount: 1}
        nodeSelector:
          nodeSelectorTerms:
            - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [z1]}]
        devices: [{name: gpu1}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec: {containers: null}
  - fail: {call: update resourceclaims, skip: 1}
