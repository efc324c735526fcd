# A nominee whose status could not be written leaves, and no event says that its room is free. That is
# kube-scheduler's bug, but it takes a plugin to refuse p2.
version: 1
steps:
- create: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}
- create: {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {cpu: 2, pods: 10}}}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: 1}}}]}}
- terminate: {name: p0}
- fail: {call: patch pods/status, code: 403}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {priorityClassName: high, containers: [{name: c, image: app, resources: {requests: {cpu: 2}}}]}}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p2}, spec: {containers: [{name: c, image: app}]}}
- delete: {kind: Pod, name: p1}
