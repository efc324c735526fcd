# old is deleted while the watch is down. Right: p0 is bound after the relist. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], nodeName: n0}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}]}}
  - break: {resource: pods, for: 2s}
  - delete: {kind: Pod, name: old, force: true}
  - wait: 10s
