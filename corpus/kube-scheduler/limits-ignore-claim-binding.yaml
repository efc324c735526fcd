version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by NodeVolumeLimits [needs delete StorageClass]'
seed: 2271832006
steps:
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v1}
      spec:
        accessModes: [ReadWriteOncePod]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - create:
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: n0}
      spec:
        drivers: [{allocatable: {count: 2}, name: disk.example.com, nodeID: n0}]
      status: {}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v2}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv2}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv2}
        accessModes: [ReadWriteOncePod]
        claimRef: {namespace: default, name: v0}
  - delete: {kind: PersistentVolume, name: pv2}
  - create:
      kind: StorageClass
      apiVersion: storage.k8s.io/v1
      metadata: {name: disk}
      provisioner: disk.example.com
      volumeBindingMode: WaitForFirstConsumer
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv2}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv2}
        accessModes: [ReadWriteOncePod]
        storageClassName: disk
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        volumes: [{name: v2, persistentVolumeClaim: {claimName: v2}}]
        containers: [{name: c, image: app}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        volumes:
          - {name: v0, persistentVolumeClaim: {claimName: v0}}
          - {name: v1, persistentVolumeClaim: {claimName: v1}}
        containers: [{name: c, image: app}]
  - delete: {kind: StorageClass, name: disk}
