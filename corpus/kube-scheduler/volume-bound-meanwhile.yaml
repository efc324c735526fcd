version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'legal-placement: a volume''s node affinity [needs Pod.volumes, pause, second Node or PersistentVolume]'
seed: 2256328702
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {memory: 4Gi, pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}
      status: {capacity: {memory: 4Gi, pods: "10"}}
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
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {schedshake.io/probe: time-out-at-permit}}
      spec: {containers: [{name: c, image: app}]}
  - pause:
      at: Lock in runtime.newWaitingPod < runtime.(*frameworkImpl).AddWaitingPod < scheduler.(*Scheduler).prepareForBindingCycle
      for: 5ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {schedshake.io/probe: wait-at-permit}}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: w1}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3, annotations: {schedshake.io/probe: reject-at-prefilter}}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: app}]
  - wait: 2ms
  - pause:
      at: Unlock in queue.(*activeQueue).add < queue.(*PriorityQueue).moveToActiveQ < scheduler.(*Scheduler).addPodToSchedulingQueue
      for: 2ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5}
      spec:
        volumes: [{name: v1, persistentVolumeClaim: {claimName: v1}}]
        containers: [{name: c, image: app}]
