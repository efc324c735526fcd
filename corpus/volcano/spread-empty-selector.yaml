version: 1
target: volcano
targetVersion: v1.15.1
finding: 'legal-placement: topology spread [needs empty selector]'
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {cpu: "2", pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}
      status: {capacity: {cpu: "0", pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        nodeName: n0
  - settle
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        topologySpreadConstraints:
          - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {}}
