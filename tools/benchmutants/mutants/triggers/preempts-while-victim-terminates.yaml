# p0 is nominated to n0, where its victim is terminating. Right: p0 waits, and low runs on. Mutant: p0 evicts low from
# n1 as well.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: victim, deletionTimestamp: '2000-01-01T00:00:00Z', deletionGracePeriodSeconds: 30}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], nodeName: n0, priority: 50}, status: {phase: Running, conditions: [{type: DisruptionTarget, status: 'True', reason: PreemptionByScheduler}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: low}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], nodeName: n1}, status: {phase: Running}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], priority: 100}, status: {nominatedNodeName: n0}}
steps:
  - wait: 5s
