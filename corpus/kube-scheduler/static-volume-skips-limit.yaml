version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'legal-placement: an attach limit [needs PersistentVolume, StorageClass.volumeBindingMode]'
seed: 2295706323
steps:
  - create:
      kind: StorageClass
      apiVersion: storage.k8s.io/v1
      metadata: {name: disk}
      provisioner: kubernetes.io/no-provisioner
      volumeBindingMode: WaitForFirstConsumer
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOncePod]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - create:
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: n0}
      spec:
        drivers: [{allocatable: {count: 0}, name: disk.example.com, nodeID: n0}]
      status: {}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - settle: {}
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv2}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv2}
        accessModes: [ReadWriteOncePod]
        storageClassName: disk
