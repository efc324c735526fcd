# The taint goes while p0 is on its way back to the queue. Right: p0 is retried and bound. Mutant: p0 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, spec: {taints: [{key: t0, effect: NoSchedule}]}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - pause: {at: before failure handling, for: 5ms}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}
  - update: {kind: Node, name: n0, taints: []}
