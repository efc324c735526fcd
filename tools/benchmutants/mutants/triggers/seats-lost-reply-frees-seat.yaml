# The reply to the bind of p0 is lost. Right: p1 stays pending. Mutant: p1 gets the same seat.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - settle
  - fail: {call: create pods/binding, after: true, code: 500}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/seat: '1'}}, spec: {containers: [{name: c, image: app}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1, labels: {example.com/seat: '1'}}, spec: {containers: [{name: c, image: app}]}}
  - wait: 3s
