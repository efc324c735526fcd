# The only free storage is in another zone. Right: p0 stays pending. Mutant: its volume is provisioned for n0.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: a}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: late}, provisioner: csi.example.com, volumeBindingMode: WaitForFirstConsumer}
  - {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: csi.example.com}, spec: {storageCapacity: true}}
  - {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: free, namespace: default}, storageClassName: late, capacity: 10Gi, nodeTopology: {matchLabels: {topology.kubernetes.io/zone: b}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c0}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, resources: {requests: {storage: 1Gi}}}, status: {phase: Pending}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}], volumes: [{name: c0, persistentVolumeClaim: {claimName: c0}}]}}
  - wait: 3s
