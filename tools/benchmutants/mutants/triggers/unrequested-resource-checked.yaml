# n0 shrinks to less CPU than old has, and p0 asks only for memory. Right: p0 is bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], nodeName: n0}, status: {phase: Running}}
steps:
  - update: {kind: Node, name: n0, allocatable: {cpu: '1'}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {memory: 1Gi}}}]}}
  - wait: 5s
