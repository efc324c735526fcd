version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'no-lost-wakeup: rejected by NodeResourcesFit [needs pause or lag or break or fail or Pod.annotations or Pod.volumes or DeviceClass, update Pod]'
seed: 57641
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {cpu: "4", pods: "10"}}
  - pause:
      at: RUnlock in queue.(*PriorityQueue).NominatedPodsForNode < runtime.addGENominatedPods
      for: 2ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - resize: {name: p0, requests: {cpu: 1500m}}
