version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by VolumeBinding [needs delete CSINode]'
seed: 3437540441
steps:
  - create:
      kind: PersistentVolumeClaim
      apiVersion: v1
      metadata: {name: v0}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 2Gi}}
        storageClassName: disk
  - create:
      kind: PersistentVolume
      apiVersion: v1
      metadata: {name: pv2}
      spec:
        capacity: {storage: 2Gi}
        awsElasticBlockStore: {volumeID: vol-pv2}
        accessModes: [ReadWriteOnce]
        storageClassName: disk
        nodeAffinity:
          required:
            nodeSelectorTerms:
              - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [z2]}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z2}}
      status: {capacity: {pods: "10"}}
  - create:
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata:
        annotations: {storage.alpha.kubernetes.io/migrated-plugins: kubernetes.io/aws-ebs}
        name: n0
      spec: {}
      status: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
  - delete: {kind: CSINode, name: n0}
