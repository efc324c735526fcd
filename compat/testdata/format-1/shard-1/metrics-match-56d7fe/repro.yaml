version: 1
target: reference
defects: [condition-in-place, gauge-skips-delete]
finding: 'metrics-match: pending_pods{queue=unschedulable} is too high'
seed: 15616
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 100
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: scheduler-queues, namespace: kube-system}
      data:
        queues.yaml: |
          queues:
          - {name: a, capability: {cpu: 2}}
          - {name: b, capability: {cpu: 2}, deserved: {pods: 1}, guarantee: {cpu: 500m}}
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {schedshake.io/queue: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - update:
      kind: ConfigMap
      namespace: kube-system
      name: scheduler-queues
      data:
        queues.yaml: |
          queues:
          - {name: a, capability: {cpu: 2}}
  - create:
      kind: PodDisruptionBudget
      apiVersion: policy/v1
      metadata: {name: b0}
      spec:
        minAvailable: 2
        selector: {matchExpressions: [{key: app, operator: NotIn, values: [b]}]}
      status:
        disruptionsAllowed: 0
        currentHealthy: 0
        desiredHealthy: 0
        expectedPods: 0
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {schedshake.io/queue: a}}
      spec:
        containers:
          - name: c
            image: app
            ports: [{containerPort: 80}]
            resources: {requests: {cpu: "1"}}
        nodeSelector: {kubernetes.io/hostname: n0}
        hostNetwork: true
  - delete: {kind: Pod, name: p1, force: true}
