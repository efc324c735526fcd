version: 1
target: yunikorn
finding: 'fresh-scheduler-agrees: only the running scheduler binds a pod that fills a node [needs Pod.finalizers]'
seed: 853140547
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {cpu: "1", memory: 4Gi, pods: "1"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n1
        labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: z2}
      status: {capacity: {cpu: "3", memory: 4Gi, pods: "2"}}
  - wait: 1.2s
  - lag: {resource: nodes, for: 1.2s}
  - update: {kind: Node, name: n0, labels: {topology.kubernetes.io/zone: z1}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p0
        labels: {app: b, applicationId: a1, queue: root.org.b}
        finalizers: [example.com/hold]
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchExpressions: [{key: app, operator: Exists}]}
  - delete: {kind: Pod, name: p0}
