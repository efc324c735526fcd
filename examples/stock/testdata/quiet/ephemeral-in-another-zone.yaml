# The volume of an ephemeral claim has the labels of another zone.
version: 1
steps:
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
        capacity: {storage: 1Gi}
        csi: {driver: disk.example.com, volumeHandle: pv2}
        accessModes: [ReadWriteOncePod]
        storageClassName: disk
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        volumes:
          - name: own
            ephemeral:
              volumeClaimTemplate:
                metadata: {}
                spec:
                  accessModes: [ReadWriteOncePod]
                  resources: {requests: {storage: 1Gi}}
                  storageClassName: disk
        containers: [{name: c, image: app}]
  - recreate:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv2, labels: {topology.kubernetes.io/zone: z0__z2}}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv2}
        accessModes: [ReadWriteOnce]
