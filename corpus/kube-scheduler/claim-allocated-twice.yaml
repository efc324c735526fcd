version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-unexplained-error: from DynamicResources, for a pod that names a claim twice [needs Pod.resourceClaims]'
seed: 1038991134
steps:
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d1}
      spec: {devices: {requests: null}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: w0}]
        resourceClaims:
          - {name: d1, resourceClaimName: d1}
          - {name: again, resourceClaimName: d1}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
