# One event wakes two pods, and there is room for one. Right: p0 is bound. Mutant: low is bound first, and is then
# evicted.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, spec: {taints: [{key: t0, effect: NoSchedule}]}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: low}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], priorityClassName: high}}
  - update: {kind: Node, name: n0, taints: []}
