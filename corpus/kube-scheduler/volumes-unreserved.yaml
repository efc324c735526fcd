version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by VolumeBinding [needs fail or Pod.annotations]'
seed: 3280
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
        resources: {requests: {storage: 2Gi}}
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
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {schedshake.io/probe: time-out-at-permit}}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: app}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: app}]
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - {matchFields: [{key: metadata.name, operator: NotIn, values: [n0]}]}
