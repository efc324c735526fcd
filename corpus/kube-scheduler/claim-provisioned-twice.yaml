version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-unexplained-error: from VolumeBinding, for a pod that names a claim twice [needs Pod.volumes]'
seed: 775902920
steps:
  - create:
      kind: StorageClass
      apiVersion: storage.k8s.io/v1
      metadata: {name: disk}
      provisioner: disk.example.com
      volumeBindingMode: WaitForFirstConsumer
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v1}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "1"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p7}
      spec:
        volumes:
          - {name: v1, persistentVolumeClaim: {claimName: v1}}
          - {name: again, persistentVolumeClaim: {claimName: v1}}
        containers: [{name: c, image: app}]
