# n0 moves to another zone and is then deleted. Right: p0 stays pending. Mutant: p0 is bound to the deleted node.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: a}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: big}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '4'}}}]}}
  - update: {kind: Node, name: n0, labels: {topology.kubernetes.io/zone: b}}
  - delete: {kind: Node, name: n0}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}
