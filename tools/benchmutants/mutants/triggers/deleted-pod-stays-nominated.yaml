# big is nominated to the last pod slot of n0, and bound elsewhere. Right: small is bound. Mutant: the nomination still
# takes the slot, and small stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '2'}, allocatable: {cpu: '2', memory: 8Gi, pods: '2'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {unschedulable: true}, status: {capacity: {cpu: '2', pods: '2'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: big}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}]}}
  - nominate: {name: big, node: n0}
  - bind: {name: big, node: n1}
  - settle
  - create: {apiVersion: v1, kind: Pod, metadata: {name: small}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}]}}
