# v0 and n0 name one zone by different labels. Right: p0 is bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: a}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: late}, provisioner: csi.example.com, volumeBindingMode: WaitForFirstConsumer}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: v0, labels: {failure-domain.beta.kubernetes.io/zone: a}}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, volumeMode: Filesystem, capacity: {storage: 1Gi}, csi: {driver: csi.example.com, volumeHandle: v0}, claimRef: {namespace: default, name: c0}}, status: {phase: Bound}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c0, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, resources: {requests: {storage: 1Gi}}, volumeName: v0}, status: {phase: Bound}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}], volumes: [{name: c0, persistentVolumeClaim: {claimName: c0}}]}}
  - wait: 5s
