version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: large}, status: {allocatable: {cpu: '2', pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: small}, status: {allocatable: {cpu: '1', pods: '10'}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: first}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: huge}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '9'}}}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: urgent}, spec: {priorityClassName: high, containers: [{name: c, image: app, resources: {requests: {cpu: '2'}}}]}}
  - settle
  - create: {apiVersion: v1, kind: Pod, metadata: {name: last}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}]}}
