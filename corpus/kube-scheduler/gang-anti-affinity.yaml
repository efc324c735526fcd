version: 1
target: kube-scheduler
targetVersion: v1.36.3
featureGates:
  GangScheduling: true
  GenericWorkload: true
  SchedulerPopFromBackoffQ: false
finding: 'legal-placement: another pod''s anti-affinity [needs Pod.schedulingGroup or Pod.workloadRef]'
seed: 17896
steps:
  - create:
      apiVersion: scheduling.k8s.io/v1alpha2
      kind: PodGroup
      metadata: {name: g0, namespace: default}
      spec: {schedulingPolicy: {gang: {minCount: 2}}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: kubernetes.io/hostname}]
        containers: [{image: app, name: c}]
        schedulingGroup: {podGroupName: g0}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1}
      spec:
        containers: [{image: app, name: c}]
        schedulingGroup: {podGroupName: g0}
