version: 1
defects: [condition-in-place, gauge-skips-delete]
seed: 22623
steps:
  - create:
      kind: Namespace
      apiVersion: v1
      metadata: {name: ns1, labels: {team: x}}
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 100
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n0
        labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z0}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}
      status: {capacity: {cpu: "3", memory: 4Gi, pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 700m}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, namespace: ns1, labels: {app: b}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
        schedulerName: another-scheduler
  - settle: {}
