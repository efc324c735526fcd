# old is terminating in the seat that p0 needs. Right: p0 stays pending. Mutant: p0 is bound.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old, labels: {example.com/seat: '1'}}, spec: {containers: [{name: c, image: app}], nodeName: n0}, status: {phase: Running}}
steps:
  - terminate: {name: old}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/seat: '1'}}, spec: {containers: [{name: c, image: app}]}}
