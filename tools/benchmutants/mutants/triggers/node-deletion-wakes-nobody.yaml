# The empty zone that keeps p0 from n0 loses its only node. Right: p0 is bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: a}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: b}}, spec: {taints: [{key: t0, effect: NoSchedule}]}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: old, labels: {app: web}}, spec: {containers: [{name: c, image: app}], nodeName: n0}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {app: web}}, spec: {containers: [{name: c, image: app}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}}
  - wait: 3s
  - delete: {kind: Node, name: n1}
  - wait: 5s
