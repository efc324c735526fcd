version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'what-if-is-true: VolumeRestrictions allows only with a victim counted out [needs Pod.volumes, bind Pod or Pod.nodeName]'
seed: 45303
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
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
        nodeName: n1
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
        nodeName: n1
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv2}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv2}
        accessModes: [ReadWriteOncePod]
        storageClassName: disk
