# p0 is rejected at Permit with v0 set aside, and deleted. Right: c1 gets v0, and p1 is bound. Mutant: v0 still looks
# taken, and p1 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: late}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: v0}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, volumeMode: Filesystem, capacity: {storage: 1Gi}, csi: {driver: csi.example.com, volumeHandle: v0}}, status: {phase: Available}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c0}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, resources: {requests: {storage: 1Gi}}}, status: {phase: Pending}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c1}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, resources: {requests: {storage: 1Gi}}}, status: {phase: Pending}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, annotations: {schedshake.io/probe: reject-at-permit}}, spec: {containers: [{name: c, image: app}], volumes: [{name: v, persistentVolumeClaim: {claimName: c0}}]}}
  - delete: {kind: Pod, name: p0}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {containers: [{name: c, image: app}], volumes: [{name: v, persistentVolumeClaim: {claimName: c1}}]}}
  - wait: 5s
