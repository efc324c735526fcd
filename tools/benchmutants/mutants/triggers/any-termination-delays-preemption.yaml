# p0 is nominated to n0, where a pod that nobody preempted is terminating. Right: low is evicted. Mutant: low runs on.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: leaving, deletionTimestamp: '2000-01-01T00:00:00Z', deletionGracePeriodSeconds: 30}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running}}
  - {apiVersion: v1, kind: Pod, metadata: {name: low}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], priority: 100}, status: {nominatedNodeName: n0}}
steps:
  - wait: 3s
