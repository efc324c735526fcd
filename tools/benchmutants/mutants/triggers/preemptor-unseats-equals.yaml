# p0 evicts low from n0, which then has room for p0 and peer. Right: peer stays nominated. Mutant: its nomination is
# cleared.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
  - {apiVersion: v1, kind: Pod, metadata: {name: low}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], nodeName: n0}, status: {phase: Running}}
  - {apiVersion: v1, kind: Pod, metadata: {name: peer}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], priority: 100, schedulingGates: [{name: example.com/hold}]}, status: {nominatedNodeName: n0}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], priorityClassName: high}}
