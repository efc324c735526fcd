version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by NodeVolumeLimits [needs VolumeAttachment, delete PersistentVolume]'
seed: 2908435219
steps:
  - create:
      kind: StorageClass
      apiVersion: storage.k8s.io/v1
      metadata: {name: disk}
      provisioner: disk.example.com
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v1}
      spec:
        accessModes: [ReadWriteOncePod]
        resources: {requests: {storage: 2Gi}}
        storageClassName: disk
  - create:
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: n0}
      spec:
        drivers: [{allocatable: {count: 1}, name: disk.example.com, nodeID: n0}]
      status: {}
  - create:
      kind: VolumeAttachment
      apiVersion: storage.k8s.io/v1
      metadata: {name: pv1}
      spec:
        attacher: disk.example.com
        source: {persistentVolumeName: pv1}
        nodeName: n0
      status: {attached: false}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv1}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv1}
        accessModes: [ReadWriteOnce]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: app}]
  - delete: {kind: PersistentVolume, name: pv1}
