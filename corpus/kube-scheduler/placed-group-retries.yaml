version: 1
target: kube-scheduler
targetVersion: v1.37.2
featureGates: {GenericWorkload: true}
finding: 'no-deadlock: spinning in retries with no backoff [needs Pod.schedulingGroup or Pod.workloadRef]'
seed: 2351
steps:
  - create:
      apiVersion: scheduling.k8s.io/v1beta1
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {schedulingPolicy: {gang: {minCount: 1}}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {annotations: {schedshake.io/probe: reject-at-permit}, name: p2}
      spec:
        containers: [{image: app, name: c}]
        schedulingGroup: {podGroupName: g0}
