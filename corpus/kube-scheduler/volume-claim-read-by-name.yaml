version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'legal-placement: a volume''s node affinity [needs PersistentVolume, Pod.annotations, recreate PersistentVolumeClaim]'
seed: 4176817637
steps:
  - create:
      kind: StorageClass
      apiVersion: storage.k8s.io/v1
      metadata: {name: disk}
      provisioner: disk.example.com
      volumeBindingMode: WaitForFirstConsumer
      allowedTopologies:
        - matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [z1]}]
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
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
      metadata: {name: n3}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        volumes:
          - {name: v0, persistentVolumeClaim: {claimName: v0}}
          - {name: v1, persistentVolumeClaim: {claimName: v1}}
        containers: [{name: c, image: w1}]
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv1}
      spec:
        capacity: {storage: 1Gi}
        csi: {driver: disk.example.com, volumeHandle: pv1}
        accessModes: [ReadWriteOnce]
        storageClassName: disk
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {schedshake.io/probe: wait-at-prebind}}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: w2}]
  - recreate:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: disk
  - update: {kind: Node, name: n1, labels: {topology.kubernetes.io/zone: z1}}
