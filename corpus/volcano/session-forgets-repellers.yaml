version: 1
target: volcano
targetVersion: v1.15.1
needsLocks: true
finding: 'legal-placement: its own anti-affinity, within one session'
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: b}}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: b}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {cpu: "2", pods: "10"}}
