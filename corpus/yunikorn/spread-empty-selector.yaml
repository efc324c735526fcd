version: 1
target: yunikorn
finding: 'legal-placement: topology spread [needs empty selector]'
seed: 1
start:
  - kind: Node
    apiVersion: v1
    metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
    status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - kind: Node
    apiVersion: v1
    metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}
    spec: {unschedulable: true}
    status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - kind: Pod
    apiVersion: v1
    metadata: {name: p0}
    spec: {nodeName: n0, containers: [{name: c, image: app}]}
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app}]
        topologySpreadConstraints:
          - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {}}
