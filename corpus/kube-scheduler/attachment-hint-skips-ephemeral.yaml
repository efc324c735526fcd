version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by NodeVolumeLimits [needs Pod.ephemeral, delete VolumeAttachment]'
seed: 3685810978
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: n0}
      spec:
        drivers: [{allocatable: {count: 1}, name: disk.example.com, nodeID: n0}]
      status: {}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv0}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv0}
        accessModes: [ReadWriteOnce]
  - create:
      kind: VolumeAttachment
      apiVersion: storage.k8s.io/v1
      metadata: {name: pv0}
      spec:
        attacher: disk.example.com
        source: {persistentVolumeName: pv0}
        nodeName: n0
      status: {attached: false}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, namespace: ns1}
      spec:
        volumes:
          - name: own
            ephemeral:
              volumeClaimTemplate:
                metadata: {}
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
        containers: [{name: c, image: app}]
  - delete: {kind: VolumeAttachment, name: pv0}
