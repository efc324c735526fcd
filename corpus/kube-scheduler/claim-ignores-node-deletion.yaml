version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by VolumeRestrictions, then something else changed'
seed: 45479
steps:
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOncePod]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv0}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv0}
        accessModes: [ReadWriteOncePod]
        storageClassName: disk
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - delete: {kind: Node, name: n0}
