# A gated pod of high priority is nominated to the seat that p0 needs. Right: p0 stays pending. Mutant: p0 is bound.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: gated, labels: {example.com/seat: '1'}}, spec: {containers: [{name: c, image: app}], priority: 100, schedulingGates: [{name: example.com/hold}]}, status: {nominatedNodeName: n0}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/seat: '1'}}, spec: {containers: [{name: c, image: app}]}}
