# big is nominated to a node where it can evict nobody. Right: the nomination ends, and small is bound. Mutant: small
# stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running}}
  - {apiVersion: v1, kind: Pod, metadata: {name: big}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}]}, status: {nominatedNodeName: n0}}
steps:
  - wait: 1s
  - create: {apiVersion: v1, kind: Pod, metadata: {name: small}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}]}}
  - wait: 5s
