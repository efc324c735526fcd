# p0 is refused once, and then three binds fail. Right: p0 backs off for a second after the first, by when n0 is
# cordoned, so it stays pending. Mutant: it retries with no pause, and is bound before the cordon.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, spec: {taints: [{key: t0, effect: NoSchedule}]}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}
  - fail: {call: create pods/binding, code: 403, count: 3}
  - update: {kind: Node, name: n0, taints: []}
  - wait: 100ms
  - update: {kind: Node, name: n0, unschedulable: true}
