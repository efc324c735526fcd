version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-missed-preemption: nothing is evicted [needs Pod.podAntiAffinity, Pod.schedulingGroup]'
featureGates:
  GenericWorkload: true
seed: 1996228836
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: -10
  - create:
      apiVersion: scheduling.k8s.io/v1beta1
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {schedulingPolicy: {gang: {minCount: 1}}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: kubernetes.io/hostname}]
        priorityClassName: c0
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p4}
      spec:
        containers: [{image: app, name: c}]
        schedulingGroup: {podGroupName: g0}
