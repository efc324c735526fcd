version: 1
target: yunikorn
finding: 'fresh-scheduler-agrees: only the running scheduler binds a pod that fills a node [needs bind Pod]'
seed: 2830077089
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: -10
  - create:
      kind: Namespace
      apiVersion: v1
      metadata: {name: ns1, labels: {team: "y"}}
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: yunikorn-configs, namespace: yunikorn}
      data:
        queues.yaml: |
          partitions:
          - name: default
            queues:
            - name: root
              submitacl: '*'
              queues:
              - name: a
                resources: {max: {pods: 1}, guaranteed: {}}
                maxapplications: 1
              - name: b
                resources: {max: {vcore: 2}, guaranteed: {vcore: 1}}
                maxapplications: 2
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n0
        labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z1}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - settle: {}
  - update: {kind: Node, name: n0, allocatable: {memory: 3Gi}}
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: a, applicationId: a0, queue: root.b}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p1
        namespace: ns1
        labels: {app: b, applicationId: a0ns1, queue: root.a}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        nodeSelector: {kubernetes.io/hostname: n0}
        priorityClassName: c0
  - settle: {}
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n1
        labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: z0}
      status: {capacity: {cpu: "3", memory: 4Gi, pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata:
        name: p4
        namespace: ns1
        labels: {app: a, applicationId: a0ns1, queue: root.b}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 1500m}}}]
        nodeSelector: {kubernetes.io/hostname: n1}
        priorityClassName: c0
  - delete: {kind: Pod, name: p0, force: true}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: b, applicationId: a0, queue: root.a}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "2", memory: 1Gi}}}]
  - settle: {}
  - bind: {namespace: ns1, name: p4, node: n1}
