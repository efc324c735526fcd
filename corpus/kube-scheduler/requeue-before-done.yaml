version: 1
target: kube-scheduler
targetVersion: v1.37.2
needsLocks: true
finding: 'no-lost-pod: a pending pod is in no queue [needs fail or Pod.annotations, pause]'
seed: 4025650857
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {schedshake.io/probe: time-out-at-permit}}
      spec: {containers: [{name: c, image: app}]}
  - update: {kind: Node, name: n0, labels: {zone: z0}}
  - pause:
      at: Lock in queue.(*activeQueue).done < queue.(*PriorityQueue).Done < scheduler.(*Scheduler).handleSchedulingFailure
      skip: 1
      for: 2ms
  - pause: {at: after patch pods/status, for: 2ms}
