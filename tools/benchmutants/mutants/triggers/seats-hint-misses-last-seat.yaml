# n0 gains the second seat, which p0 needs. Right: p0 is bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, example.com/seat-count: '1'}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/seat: '2'}}, spec: {containers: [{name: c, image: app}]}}
  - settle
  - update: {kind: Node, name: n0, labels: {example.com/seat-count: '2'}}
  - wait: 5s
