version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'no-crash: panic in incubating.(*Allocator).Allocate [needs huge amount]'
seed: 37721
steps:
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec:
        devices:
          requests:
            - {name: r0, exactly: {deviceClassName: gpu}}
            - name: r1
              exactly: {deviceClassName: gpu, count: 9223372036854775807}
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
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d0, resourceClaimName: d0}]
