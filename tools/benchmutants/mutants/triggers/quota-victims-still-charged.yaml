# low has both slots of the team. Right: p0 evicts it and is bound. Mutant: low runs on, and p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
  - {apiVersion: v1, kind: Pod, metadata: {name: low, labels: {example.com/team: red, example.com/slots: '2'}}, spec: {containers: [{name: c, image: app}], nodeName: n0}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/team: red, example.com/slots: '1'}}, spec: {containers: [{name: c, image: app}], priorityClassName: high}}
