version: 1
target: kube-scheduler
targetVersion: v1.35.4
needsLocks: true
finding: 'no-lost-wakeup: a preemption has become possible [needs Pod.annotations, pause, preemption]'
seed: 972998427
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "1"}}
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, annotations: {schedshake.io/probe: wait-at-permit}}
      spec: {containers: [{name: c, image: app}]}
  - pause:
      at: Lock in runtime.(*waitingPodsMap).remove < runtime.(*frameworkImpl).WaitOnPermit < scheduler.(*Scheduler).bindingCycle
      for: 2ms
  - wait: 5ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec: {containers: [{name: c, image: app}], priorityClassName: c0}
