version: 1
target: kube-scheduler
targetVersion: v1.37.2
featureGates: {GenericWorkload: true}
finding: 'no-missed-preemption: it waits on a node that cannot take it [needs Pod.schedulingGroup or Pod.workloadRef, terminate Pod]'
start:
  - kind: Node
    apiVersion: v1
    metadata: {name: n0}
    status: {capacity: {cpu: "2", pods: "20"}}
  - kind: Node
    apiVersion: v1
    metadata: {name: n1}
    status: {capacity: {cpu: "2", pods: "20"}}
  - kind: PriorityClass
    apiVersion: scheduling.k8s.io/v1
    metadata: {name: high}
    value: 100
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: slow}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: other}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - create:
      apiVersion: scheduling.k8s.io/v1beta1
      kind: PodGroup
      metadata: {name: g, namespace: default}
      spec: {priority: 100, schedulingPolicy: {gang: {minCount: 1}}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: worker}
      spec:
        containers: [{image: app, name: c, resources: {requests: {cpu: "2"}}}]
        priorityClassName: high
        schedulingGroup: {podGroupName: g}
  - terminate: {name: slow}
  - update: {kind: Node, name: n0, taints: [{key: broken, effect: NoSchedule}]}
