# p1 waits for a ReadWriteOncePod claim, whose user p0 is then deleted. Right: p1 is bound. Mutant: the claim still
# counts as used, and p1 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: late}, provisioner: csi.example.com, volumeBindingMode: WaitForFirstConsumer}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: v0}, spec: {accessModes: [ReadWriteOncePod], storageClassName: late, volumeMode: Filesystem, capacity: {storage: 1Gi}, csi: {driver: csi.example.com, volumeHandle: v0}, claimRef: {namespace: default, name: c0}}, status: {phase: Bound}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c0, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {accessModes: [ReadWriteOncePod], storageClassName: late, resources: {requests: {storage: 1Gi}}, volumeName: v0}, status: {phase: Bound}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}], volumes: [{name: v, persistentVolumeClaim: {claimName: c0}}]}}
  - settle
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {containers: [{name: c, image: app}], volumes: [{name: v, persistentVolumeClaim: {claimName: c0}}]}}
  - delete: {kind: Pod, name: p0, force: true}
