version: 1
target: kube-scheduler
targetVersion: v1.34.4
needsRace: true
finding: 'no-data-race: queue.(*PriorityQueue).Update and scheduler.(*Scheduler).handleSchedulingFailure'
seed: 1040149
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, namespace: ns1}
      spec:
        containers: [{name: c, image: app}]
        schedulingGates: [{name: example.com/g0}]
  - ungate: {namespace: ns1, name: p0}
