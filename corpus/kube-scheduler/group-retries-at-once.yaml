version: 1
target: kube-scheduler
targetVersion: v1.36.3
featureGates: {GangScheduling: true, GenericWorkload: true}
finding: 'no-deadlock: spinning in retries with no backoff [needs Pod.schedulingGroup or Pod.workloadRef]'
seed: 54474
steps:
  - create:
      apiVersion: scheduling.k8s.io/v1alpha2
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {schedulingPolicy: {basic: {}}}
  - create: {kind: Node, apiVersion: v1, metadata: {name: n0}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        containers: [{image: app, name: c}]
        schedulingGroup: {podGroupName: g0}
