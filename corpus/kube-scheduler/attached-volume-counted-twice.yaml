version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-false-unschedulable: rejected by NodeVolumeLimits [needs VolumeAttachment]'
seed: 2532458261
steps:
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v1}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - create:
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: n0}
      spec:
        drivers: [{allocatable: {count: 1}, name: disk.example.com, nodeID: n0}]
      status: {}
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv0}
      spec:
        capacity: {storage: 1Gi}
        csi: {driver: disk.example.com, volumeHandle: pv0}
        accessModes: [ReadWriteOnce]
        storageClassName: disk
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: app}]
        nodeName: n1
  - create:
      kind: VolumeAttachment
      apiVersion: storage.k8s.io/v1
      metadata: {name: pv0}
      spec:
        attacher: disk.example.com
        source: {persistentVolumeName: pv0}
        nodeName: n0
      status: {attached: false}
