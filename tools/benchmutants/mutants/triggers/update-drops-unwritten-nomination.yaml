# p0 is nominated to n0, the write of that fails, and p0 is relabelled. Right: small stays pending. Mutant: small takes
# the room.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
  - {apiVersion: v1, kind: Pod, metadata: {name: low, deletionTimestamp: '2000-01-01T00:00:00Z', deletionGracePeriodSeconds: 30}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}], nodeName: n0}, status: {phase: Running}}
steps:
  - fail: {call: patch pods/status, code: 403}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}], priorityClassName: high}}
  - update: {kind: Pod, name: p0, labels: {app: web}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: small}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}]}}
