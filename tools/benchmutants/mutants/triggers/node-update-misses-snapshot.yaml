# n0 is cordoned when n1 is the node that changed last. Right: p1 stays pending. Mutant: p1 is bound to n0.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}], nodeSelector: {kubernetes.io/hostname: n1}}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: big}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '4'}}}]}}
  - update: {kind: Node, name: n0, unschedulable: true}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {containers: [{name: c, image: app}], nodeSelector: {kubernetes.io/hostname: n0}}}
