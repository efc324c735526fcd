# n0 is the fuller node, and is no longer warm. Right: p0 goes to n1. Mutant: p0 goes to n0.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, example.com/warm-for: web}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1', memory: 4Gi}}}], nodeName: n0}, status: {phase: Running}}
steps:
  - settle
  - update: {kind: Node, name: n0, labels: {example.com/warm-for: null}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/kind: web}}, spec: {containers: [{name: c, image: app}]}}
