# p1 and p2 are both held back by p0. Right: they are bound a period apart. Mutant: p2 is bound, and p1 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - settle
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/kind: web}}, spec: {containers: [{name: c, image: app}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1, labels: {example.com/kind: web}}, spec: {containers: [{name: c, image: app}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p2, labels: {example.com/kind: web}}, spec: {containers: [{name: c, image: app}]}}
  - wait: 10s
