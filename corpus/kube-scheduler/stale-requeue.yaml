version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'no-lost-wakeup: the queue missed an update of the pod [needs pause, update Pod]'
seed: 46634
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - pause:
      at: RUnlock in cache.(*threadSafeMap).Get < cache.(*cache).GetByKey < scheduler.(*Scheduler).handleSchedulingFailure
      for: 2ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: b}}
                topologyKey: kubernetes.io/hostname
  - update: {kind: Pod, name: p1, labels: {app: b}}
