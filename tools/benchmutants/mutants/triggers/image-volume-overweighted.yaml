# n1 leads by about 75 points for free room, and n0 has the image of the volume. Right: the image is worth 49, and p0
# goes to n1. Mutant: it is worth 100, and p0 goes to n0.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '10', memory: 20Gi, pods: '10'}, allocatable: {cpu: '10', memory: 20Gi, pods: '10'}, images: [{names: ['data:1'], sizeBytes: 2097152000}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '10', memory: 20Gi, pods: '10'}, allocatable: {cpu: '10', memory: 20Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: 7500m, memory: 15Gi}}}], nodeName: n0}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}], volumes: [{name: v, image: {reference: 'data:1'}}]}}
