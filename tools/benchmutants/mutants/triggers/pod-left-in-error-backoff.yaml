# Another component binds p0 while it backs off after a failed bind. Right: p0 is left alone. Mutant: p0 is tried again,
# and evicts low to make room for itself.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
  - {apiVersion: v1, kind: Pod, metadata: {name: low}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running}}
steps:
  - fail: {call: create pods/binding, code: 403}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], priorityClassName: high}}
  - bind: {name: p0, node: n0}
  - wait: 5s
