version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'no-lost-wakeup: rejected by InterPodAffinity (pod affinity), then a node was deleted'
seed: 59522
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {cpu: "3", pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1, labels: {topology.kubernetes.io/zone: z0}}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
  - pause:
      at: Unlock in queue.(*PriorityQueue).MoveAllToActiveOrBackoffQueue < scheduler.(*Scheduler).deleteNodeFromCache
      for: 2ms
  - delete: {kind: Node, name: n0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: topology.kubernetes.io/zone}]
