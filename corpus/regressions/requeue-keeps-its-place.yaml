version: 1
target: reference
defects: [requeue-keeps-its-place]
finding: 'queue-order: time [needs Pod.nodeName, Pod.podAntiAffinity, fail create pods/binding, update Pod]'
seed: 29276
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {app: b}}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: 'big:1'}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: b}}
                topologyKey: kubernetes.io/hostname
  - fail: {call: create pods/binding, count: 6}
  - update: {kind: Pod, name: p1, labels: {app: null}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector: {matchLabels: {app: a}}
                topologyKey: kubernetes.io/hostname
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4, labels: {app: a}}
      spec: {containers: [{name: c, image: 'big:1'}], nodeName: n0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5, labels: {app: b}}
      spec: {containers: [{name: c, image: app}]}
  - wait: 100ms
  - settle: {}
  - update: {kind: Pod, name: p4, labels: {app: b}}
