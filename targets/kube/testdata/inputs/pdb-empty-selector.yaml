# Kubernetes PR #141785.
# Rule: justified-eviction.
# Right: the budget covers every pod in ns0 and allows no disruption, so p1 (on n1) is evicted for p2.
# The budget's status must be loaded as written; the scheduler reads only status.disruptionsAllowed.
---
apiVersion: v1
kind: Namespace
metadata:
  name: ns0
  labels: {kubernetes.io/metadata.name: ns0}
---
apiVersion: v1
kind: Namespace
metadata:
  name: ns1
  labels: {kubernetes.io/metadata.name: ns1}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: 1
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: mid}
value: 10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 100
---
apiVersion: v1
kind: Node
metadata:
  name: n0
  labels: {kubernetes.io/hostname: n0}
status:
  capacity: {cpu: "1", memory: 4Gi, pods: "10"}
  allocatable: {cpu: "1", memory: 4Gi, pods: "10"}
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
status:
  capacity: {cpu: "1", memory: 4Gi, pods: "10"}
  allocatable: {cpu: "1", memory: 4Gi, pods: "10"}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: budget0, namespace: ns0}
spec:
  minAvailable: 1
  selector: {}
status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: p0
  namespace: ns0
  labels: {app: a}
spec:
  nodeName: n0
  priorityClassName: low
  priority: 1
  containers:
  - name: c
    image: example.com/app:1
    resources: {requests: {cpu: "1"}}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: p1
  namespace: ns1
  labels: {app: b}
spec:
  nodeName: n1
  priorityClassName: mid
  priority: 10
  containers:
  - name: c
    image: example.com/app:1
    resources: {requests: {cpu: "1"}}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: p2
  namespace: ns1
  labels: {app: c}
spec:
  priorityClassName: high
  priority: 100
  containers:
  - name: c
    image: example.com/app:1
    resources: {requests: {cpu: "1"}}
