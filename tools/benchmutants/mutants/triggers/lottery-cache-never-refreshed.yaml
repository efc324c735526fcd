# n0 loses its ticket after it has taken p0. Right: p1 stays pending. Mutant: p1 is bound.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/entrant: 'true'}}, spec: {containers: [{name: c, image: app}]}}
  - update: {kind: Node, name: n0, labels: {example.com/tickets: '0'}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1, labels: {example.com/entrant: 'true'}}, spec: {containers: [{name: c, image: app}]}}
