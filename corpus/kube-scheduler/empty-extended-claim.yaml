version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-unexplained-error: from DynamicResources [needs DeviceClass.extendedResourceName, Pod.resourceClaims]'
seed: 2839271756
steps:
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
      spec: {extendedResourceName: example.com/widget}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: null}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {example.com/widget: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {limits: {example.com/widget: "2"}}}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
