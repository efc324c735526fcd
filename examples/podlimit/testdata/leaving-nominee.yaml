# The room of a nominee that a finalizer holds comes free with no event. That is kube-scheduler's bug, but it
# takes a plugin to refuse p3.
version: 1
steps:
- create: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}
- create: {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {cpu: 2, pods: 10}}}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: 1}}}]}}
- terminate: {name: p0}
- create:
    apiVersion: v1
    kind: Pod
    metadata: {name: p2, finalizers: [example.com/hold]}
    spec: {priorityClassName: high, containers: [{name: c, image: app, resources: {requests: {cpu: 2}}}]}
- delete: {kind: Pod, name: p2}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p3}, spec: {containers: [{name: c, image: app}]}}
