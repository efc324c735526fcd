version: 1
target: kube-scheduler
targetVersion: v1.37.2
featureGates: {GenericWorkload: true}
finding: 'no-lost-wakeup: still gated by SchedulingGates [needs Pod.schedulingGroup or Pod.workloadRef, delete Pod]'
steps:
  - create:
      apiVersion: scheduling.k8s.io/v1beta1
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {schedulingPolicy: {basic: {}}}
  - create: {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {pods: "10"}}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1}
      spec:
        containers: [{image: app, name: c}]
        schedulingGates: [{name: example.com/g0}]
        schedulingGroup: {podGroupName: g0}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        containers: [{image: app, name: c}]
        schedulingGroup: {podGroupName: g0}
  - delete: {kind: Pod, name: p1}
