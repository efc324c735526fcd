# p0 evicts low for the only GPU. Right: p1 stays pending. Mutant: the GPU is freed twice, and p1 is bound too.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10', example.com/gpu: '1'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10', example.com/gpu: '1'}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
  - {apiVersion: v1, kind: Pod, metadata: {name: low}, spec: {containers: [{name: c, image: app, resources: {requests: {example.com/gpu: '1'}, limits: {example.com/gpu: '1'}}}], nodeName: n0}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {example.com/gpu: '1'}, limits: {example.com/gpu: '1'}}}], priorityClassName: high}}
  - wait: 3s
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {containers: [{name: c, image: app, resources: {requests: {example.com/gpu: '1'}, limits: {example.com/gpu: '1'}}}]}}
