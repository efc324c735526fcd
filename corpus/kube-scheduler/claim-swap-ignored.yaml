version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by VolumeRestrictions [needs break persistentvolumeclaims or fail watch persistentvolumeclaims, recreate PersistentVolumeClaim]'
seed: 3460212976
steps:
  - create:
      kind: StorageClass
      apiVersion: storage.k8s.io/v1
      metadata: {name: disk}
      provisioner: disk.example.com
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOncePod]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - create: {kind: Node, apiVersion: v1, metadata: {name: n0}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - break: {resource: persistentvolumeclaims}
  - recreate:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
