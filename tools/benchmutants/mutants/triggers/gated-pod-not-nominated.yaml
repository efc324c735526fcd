# A gated pod of high priority is nominated to all of n0. Right: low stays pending. Mutant: low is bound to n0.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: gated}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], schedulingGates: [{name: example.com/hold}], priority: 100}, status: {nominatedNodeName: n0}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: low}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}]}}
