version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'no-lost-wakeup: still gated by DefaultPreemption [needs pause or lag or break or Pod.annotations or Pod.volumes or DeviceClass or fail, preemption]'
seed: 39162
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {cpu: "3", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - pause:
      at: RLock in queue.(*backoffQueue).lenBackoff < queue.(*activeQueue).unlockedPop < scheduler.(*Scheduler).ScheduleOne
      for: 2ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
        priorityClassName: c0
  - pause: {at: after delete pods, for: 2ms}
  - recreate:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
