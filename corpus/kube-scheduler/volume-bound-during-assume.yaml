version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'legal-placement: a volume''s node affinity [needs Pod.volumes, pause, second Node or PersistentVolume]'
needsLocks: true
seed: 3460212798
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
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOncePod]
        resources: {requests: {storage: 1Gi}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv0}
      spec:
        capacity: {storage: 2Gi}
        csi: {driver: disk.example.com, volumeHandle: pv0}
        accessModes: [ReadWriteOnce]
        storageClassName: disk
        nodeAffinity:
          required:
            nodeSelectorTerms:
              - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [z0]}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - {matchFields: [{key: metadata.name, operator: NotIn, values: [n2]}]}
  - pause:
      at: Lock in cache.(*cacheImpl).AssumePod < scheduler.(*Scheduler).assume
      skip: 1
      for: 2ms
  - recreate:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
