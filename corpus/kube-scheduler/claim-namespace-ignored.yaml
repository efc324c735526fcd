version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'what-if-is-true: VolumeRestrictions refuses only with a nominee counted in [needs Namespace, Pod.volumes]'
seed: 1035958695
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
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        volumes:
          - {name: v1, persistentVolumeClaim: {claimName: v1}}
          - name: disk
            iscsi:
              targetPortal: disk.example.com
              iqn: iqn.2001-04.com.example:disk
              lun: 0
        containers: [{name: c, image: app}]
        nodeName: n0
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n3}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4, namespace: ns1}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: app}]
        nodeName: n3
