version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'justified-eviction: disruption budget [needs PodDisruptionBudget, lag poddisruptionbudgets or break poddisruptionbudgets or pause]'
start:
  - kind: Node
    apiVersion: v1
    metadata: {name: n0}
    status: {capacity: {cpu: "2", pods: "20"}}
  - kind: Node
    apiVersion: v1
    metadata: {name: n1}
    status: {capacity: {cpu: "2", pods: "20"}}
  - kind: Node
    apiVersion: v1
    metadata: {name: n2}
    status: {capacity: {cpu: "2", pods: "20"}}
  - kind: PriorityClass
    apiVersion: scheduling.k8s.io/v1
    metadata: {name: mid}
    value: 5
  - kind: PriorityClass
    apiVersion: scheduling.k8s.io/v1
    metadata: {name: high}
    value: 100
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: db-0, labels: {app: db}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: db-1, labels: {app: db}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: batch}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: mid
  - create:
      kind: PodDisruptionBudget
      apiVersion: policy/v1
      metadata: {name: db}
      spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
      status:
        disruptionsAllowed: 0
        currentHealthy: 0
        desiredHealthy: 0
        expectedPods: 0
  - settle: {}
  - lag: {resource: poddisruptionbudgets, for: 5ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: urgent-0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: high
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: urgent-1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2"}}}]
        priorityClassName: high
