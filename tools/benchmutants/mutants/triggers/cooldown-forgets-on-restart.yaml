# The scheduler restarts just after p0 is bound to n0, which both pods prefer. Right: p1 goes to n1. Mutant: p1 goes to
# n0 within the period.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - settle
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/kind: web}}, spec: {containers: [{name: c, image: app}], affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n0]}]}}]}}}}
  - restart
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1, labels: {example.com/kind: web}}, spec: {containers: [{name: c, image: app}], affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n0]}]}}]}}}}
