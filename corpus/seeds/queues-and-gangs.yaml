# A gang borrows a whole node, and another queue takes its share back after a refused
# edit. To a scheduler without queues and gangs these are three ordinary pods.
version: 1
steps:
  - create:
      apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: kube-system, name: scheduler-queues}
      data: {queues.yaml: "queues: [{name: a, deserved: {cpu: 1}}, {name: b, deserved: {cpu: 1}}]"}
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z0}}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0, labels: {schedshake.io/queue: a, schedshake.io/gang: pair}, annotations: {schedshake.io/gang-min: "2"}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1, labels: {schedshake.io/queue: a, schedshake.io/gang: pair}, annotations: {schedshake.io/gang-min: "2"}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - update: {kind: ConfigMap, namespace: kube-system, name: scheduler-queues, data: {queues.yaml: "queues: [{name: a, parent: a}]"}}
  - settle
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p2, labels: {schedshake.io/queue: b}}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
