# Both nodes have ten tickets. Right: p0 is bound. Mutant: nearly every attempt ends in an error.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, example.com/tickets: '10'}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1, example.com/tickets: '10'}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/entrant: 'true'}}, spec: {containers: [{name: c, image: app}]}}
