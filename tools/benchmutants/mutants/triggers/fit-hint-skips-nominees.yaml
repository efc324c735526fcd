# The pod whose nomination keeps p0 from n0 is deleted. Right: p0 is bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: gated}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], schedulingGates: [{name: example.com/hold}]}, status: {nominatedNodeName: n0}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}]}}
  - delete: {kind: Pod, name: gated}
  - wait: 5s
