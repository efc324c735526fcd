# The budget allows one eviction, and n0 would need two. Right: mid is evicted from n1. Mutant: both pods of n0 are
# evicted.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
  - {apiVersion: v1, kind: Pod, metadata: {name: web0, labels: {app: web}}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running, conditions: [{type: Ready, status: True}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web1, labels: {app: web}}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running, conditions: [{type: Ready, status: True}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: mid}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], priority: 50, nodeName: n1}, status: {phase: Running}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b0}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}, status: {disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], priorityClassName: high}}
