# The bind of p0 fails, and the lost label keeps it from coming back. Right: p1 is bound. Mutant: p0 still has both
# slots, and p1 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, pool: a}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - fail: {call: create pods/binding, code: 403}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/team: red, example.com/slots: '2'}}, spec: {containers: [{name: c, image: app}], nodeSelector: {pool: a}}}
  - update: {kind: Node, name: n0, labels: {pool: null}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1, labels: {example.com/team: red, example.com/slots: '1'}}, spec: {containers: [{name: c, image: app}]}}
