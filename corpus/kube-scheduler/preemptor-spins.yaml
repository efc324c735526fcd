version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'no-deadlock: spinning in retries with no backoff [needs Pod.annotations or pause, Pod.volumes, preemption]'
seed: 2303780536
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000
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
  - create: {kind: Node, apiVersion: v1, metadata: {name: n1}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {schedshake.io/probe: wait-at-prebind}}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: w1}]
  - pause:
      at: Lock in runtime.(*podsInPreBindMap).remove < runtime.(*frameworkImpl).RemovePodInPreBind < scheduler.(*Scheduler).bindingCycle
      for: 1s
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: w1}]
        priorityClassName: c0
