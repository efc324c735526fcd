version: 1
target: reference
defects: [leaf-only-quota]
finding: 'queue-quota: over the capability of an ancestor'
seed: 27161
steps:
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: scheduler-queues, namespace: kube-system}
      data:
        queues.yaml: |
          queues:
          - {name: org, capability: {pods: 2}}
          - {name: team, parent: org, deserved: {cpu: 2}}
          - {name: a, parent: team, deserved: {cpu: 2}}
          - {name: b, parent: org, deserved: {cpu: 1500m, memory: 2Gi}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3, labels: {schedshake.io/queue: a}}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5, labels: {schedshake.io/queue: a}}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6, labels: {schedshake.io/queue: b}}
      spec: {containers: [{name: c, image: app}]}
