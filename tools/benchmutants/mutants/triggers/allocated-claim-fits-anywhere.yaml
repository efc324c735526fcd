# p1 shares a claim whose device is on n0, which is cordoned. Right: p1 stays pending. Mutant: p1 is bound to n1.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: s0}, spec: {driver: gpu.example.com, nodeName: n0, pool: {name: pool, generation: 1, resourceSliceCount: 1}, devices: [{name: d0}]}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: c0}, spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu, allocationMode: ExactCount, count: 1}}]}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {claims: [{name: c0}]}}], resourceClaims: [{name: c0, resourceClaimName: c0}]}}
  - wait: 1s
  - update: {kind: Node, name: n0, unschedulable: true}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {containers: [{name: c, image: app, resources: {claims: [{name: c0}]}}], resourceClaims: [{name: c0, resourceClaimName: c0}]}}
