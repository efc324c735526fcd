# The sidecars of both pods want host port 80. Right: p1 stays pending. Mutant: both are bound to n0.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}], initContainers: [{name: side, image: app, restartPolicy: Always, ports: [{containerPort: 80, hostPort: 80, protocol: TCP}]}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {containers: [{name: c, image: app}], initContainers: [{name: side, image: app, restartPolicy: Always, ports: [{containerPort: 80, hostPort: 80, protocol: TCP}]}]}}
