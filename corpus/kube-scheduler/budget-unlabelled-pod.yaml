version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'justified-eviction: disruption budget [needs unlabelled Pod]'
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
      value: 100
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "1", pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {cpu: "1", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        priorityClassName: c0
  - create:
      kind: PodDisruptionBudget
      apiVersion: policy/v1
      metadata: {name: b0}
      spec:
        minAvailable: 1
        selector: {matchExpressions: [{key: app, operator: DoesNotExist}]}
      status:
        disruptionsAllowed: 0
        currentHealthy: 0
        desiredHealthy: 0
        expectedPods: 0
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        priorityClassName: c1
