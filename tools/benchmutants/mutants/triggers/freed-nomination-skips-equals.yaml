# small is refused because of the nomination of big, of the same priority, which is then deleted. Right: small is bound.
# Mutant: small stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: big}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}]}}
  - nominate: {name: big, node: n0}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: small}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}]}}
  - delete: {kind: Pod, name: big}
