# p0 comes to ask for the one slot that is left. Right: p0 is bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old, labels: {example.com/team: red, example.com/slots: '1'}}, spec: {containers: [{name: c, image: app}], nodeName: n0}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/team: red, example.com/slots: '2'}}, spec: {containers: [{name: c, image: app}]}}
  - settle
  - update: {kind: Pod, name: p0, labels: {example.com/slots: '1'}}
