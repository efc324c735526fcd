version: 1
seed: 3641027828
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
      value: 10
  - create:
      kind: StorageClass
      apiVersion: storage.k8s.io/v1
      metadata: {name: disk}
      provisioner: disk.example.com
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
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: n0}
      spec:
        drivers: [{allocatable: {count: 1}, name: disk.example.com, nodeID: n0}]
      status: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
        priorityClassName: c1
  - settle: {}
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: c1
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6}
      spec: {containers: [{name: c, image: app}]}
  - settle: {}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {cpu: "2", pods: "10"}}
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p7, annotations: {schedshake.io/probe: fail-once-at-prebind}}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app}]
        priorityClassName: c1
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p8}
      spec:
        volumes: [{name: v0, persistentVolumeClaim: {claimName: v0}}]
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {cpu: "4", pods: "10"}}
  - terminate: {name: p8}
