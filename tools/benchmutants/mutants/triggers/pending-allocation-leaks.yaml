# The allocation for p0 cannot be written, and p0 is deleted. Right: p1 gets the device. Mutant: the device still looks
# taken, and p1 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: s0}, spec: {driver: gpu.example.com, nodeName: n0, pool: {name: n0, generation: 1, resourceSliceCount: 1}, devices: [{name: d0}]}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: c0}, spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu, allocationMode: ExactCount, count: 1}}]}}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: c1}, spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu, allocationMode: ExactCount, count: 1}}]}}}
steps:
  - fail: {call: update resourceclaims}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {claims: [{name: d}]}}], resourceClaims: [{name: d, resourceClaimName: c0}]}}
  - delete: {kind: Pod, name: p0}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {containers: [{name: c, image: app, resources: {claims: [{name: d}]}}], resourceClaims: [{name: d, resourceClaimName: c1}]}}
