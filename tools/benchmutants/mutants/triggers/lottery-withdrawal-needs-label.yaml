# p0 loses the label that keeps it from n0. Right: p0 is bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, example.com/tickets: '0'}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/entrant: 'true'}}, spec: {containers: [{name: c, image: app}]}}
  - update: {kind: Pod, name: p0, labels: {example.com/entrant: null}}
  - wait: 5s
