version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'legal-placement: devices on another node [needs fail or Pod.annotations or pause or lag or break, second Node]'
seed: 4167875587
steps:
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: n0}
      spec:
        driver: gpu.example.com
        pool: {name: n0, generation: 1, resourceSliceCount: 1}
        nodeName: n0
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - lag: {resource: pods, for: 3.5s}
  - recreate:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: n0}
      spec:
        driver: gpu.example.com
        pool: {name: n0, generation: 1, resourceSliceCount: 1}
        nodeName: n0
        devices: [{name: gpu0}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: a}}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - update: {kind: Pod, name: p1, labels: {app: null}}
  - delete: {kind: Pod, name: p1}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: kubernetes.io/hostname}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: n1}
      spec:
        driver: gpu.example.com
        pool: {name: n1, generation: 1, resourceSliceCount: 1}
        nodeName: n1
        devices: [{name: gpu0}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
