# The bind to n0 fails, and so does the status patch that would refresh the queued copy. Then only n1 is open. Right: p0
# is bound to n1. Mutant: the copy still names n0, and p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, spec: {unschedulable: true}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - fail: {call: create pods/binding, code: 403}
  - fail: {call: patch pods/status, code: 403}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}
  - update: {kind: Node, name: n0, unschedulable: true}
  - update: {kind: Node, name: n1, unschedulable: false}
  - wait: 5s
