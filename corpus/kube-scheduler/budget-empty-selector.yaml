version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'justified-eviction: disruption budget [needs unlabelled Pod]'
seed: 26301
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: -10
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        priorityClassName: c0
        resources: {requests: {cpu: "1"}}
  - settle: {}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "3", pods: "10"}}
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, namespace: ns1}
      spec:
        initContainers: [{name: i0, image: app, resources: {requests: {cpu: "1"}}}]
        containers: [{name: c, image: app}]
        priorityClassName: c0
  - create:
      kind: PodDisruptionBudget
      apiVersion: policy/v1
      metadata: {name: b0, namespace: ns1}
      spec: {minAvailable: 2, selector: {}}
      status:
        disruptionsAllowed: 0
        currentHealthy: 0
        desiredHealthy: 0
        expectedPods: 0
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        initContainers: [{name: i0, image: app, resources: {requests: {cpu: "2"}}}]
        containers: [{name: c, image: app}]
