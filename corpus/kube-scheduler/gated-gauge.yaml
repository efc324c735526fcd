version: 1
target: kube-scheduler
targetVersion: v1.35.4
needsLocks: true
finding: 'metrics-match: scheduler_pending_pods{queue="unschedulable"} is too high [needs preemption or Pod.resourceClaims or Pod.schedulingGates]'
seed: 22635
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
  - pause:
      at: RUnlock in runtime.(*waitingPodsMap).get < runtime.(*frameworkImpl).GetWaitingPod < preemption.NewEvaluator
      for: 2ms
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4, labels: {app: b}}
      spec:
        containers: [{name: c, image: app}]
        priorityClassName: c0
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchExpressions: [{key: app, operator: NotIn, values: [b]}]}
            minDomains: 3
  - update:
      kind: Pod
      name: p4
      labels: {app: null}
      tolerations: [{operator: Exists}]
