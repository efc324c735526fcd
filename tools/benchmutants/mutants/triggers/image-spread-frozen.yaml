# Both nodes have the image, and n1 is smaller and joins later. Right: p0 goes to n0. Mutant: p0 goes to n1.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '4', memory: 8Gi, pods: '10'}, allocatable: {cpu: '4', memory: 8Gi, pods: '10'}, images: [{names: ['app:1'], sizeBytes: 900000000}]}}
steps:
  - create: {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}, images: [{names: ['app:1'], sizeBytes: 900000000}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: 'app:1', resources: {requests: {cpu: '1'}}}]}}
