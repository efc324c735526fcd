version: 1
target: yunikorn
finding: 'fresh-scheduler-agrees: only the running scheduler binds a pod that fills a node [needs recreate Node]'
seed: 693926900
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
      value: 10
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n0
        labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z1}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n1
        labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: z0}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: b, applicationId: p0}}
      spec:
        containers:
          - name: c
            image: app
            resources: {limits: {cpu: "1", memory: 256Mi}, requests: {cpu: "1", memory: 256Mi}}
        priorityClassName: c1
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1, labels: {applicationId: p1}}
      spec:
        containers:
          - name: c
            image: app
            resources:
              limits: {cpu: 500m, memory: 256Mi}
              requests: {cpu: 500m, memory: 256Mi}
        priorityClassName: c1
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, labels: {app: a, applicationId: a1}}
      spec:
        containers:
          - name: c
            image: app
            resources:
              limits: {cpu: 700m, memory: 256Mi}
              requests: {cpu: 700m, memory: 256Mi}
  - settle: {}
  - recreate:
      kind: Node
      apiVersion: v1
      metadata:
        name: n1
        labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: z0}
      status: {capacity: {cpu: "1", memory: 4Gi, pods: "10"}}
