# n0 can attach one volume, which p0 shares with old. Right: p0 is bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: n0}, spec: {drivers: [{name: csi.example.com, nodeID: n0, allocatable: {count: 1}}]}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: late}, provisioner: csi.example.com, volumeBindingMode: WaitForFirstConsumer}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: v0}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, volumeMode: Filesystem, capacity: {storage: 1Gi}, csi: {driver: csi.example.com, volumeHandle: v0}, claimRef: {namespace: default, name: c0}}, status: {phase: Bound}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c0, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, resources: {requests: {storage: 1Gi}}, volumeName: v0}, status: {phase: Bound}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: c, image: app}], nodeName: n0, volumes: [{name: v, persistentVolumeClaim: {claimName: c0}}]}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}], volumes: [{name: v, persistentVolumeClaim: {claimName: c0}}]}}
