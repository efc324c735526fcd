version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'legal-placement: a claim for one pod [needs delete Node or recreate Node]'
seed: 45479
steps:
  - create:
      kind: StorageClass
      apiVersion: storage.k8s.io/v1
      metadata: {name: disk}
      provisioner: kubernetes.io/no-provisioner
      volumeBindingMode: WaitForFirstConsumer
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
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - pause:
      at: RLock in cache.(*sharedProcessor).distribute < cache.(*sharedIndexInformer).OnAdd
      for: 2ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - delete: {kind: Node, name: n0}
