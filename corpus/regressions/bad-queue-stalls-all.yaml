version: 1
target: reference
defects: [bad-queue-stalls-all]
finding: 'no-false-unschedulable: rejected by Capacity'
seed: 34151
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: scheduler-queues, namespace: kube-system}
      data:
        queues.yaml: |
          queues:
          - {name: org, capability: {cpu: 2}}
          - {name: a, parent: org, capability: {cpu: 2}, deserved: {pods: 1}, guarantee: {cpu: 500m}}
          - {name: b, parent: org, capability: {cpu: 2}, deserved: {cpu: 2}}
          - {name: c}
  - update:
      kind: ConfigMap
      namespace: kube-system
      name: scheduler-queues
      data:
        queues.yaml: |
          queues:
          - {name: org, capability: {cpu: 2}}
          - {name: a, parent: org, capability: {cpu: 2}, deserved: {pods: 1}, guarantee: {cpu: 500m}}
          - {name: b, parent: org, capability: {cpu: 2}, deserved: {cpu: 2}}
          - {name: c, deserved: {cpu: 1}, guarantee: {cpu: 2}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3, labels: {schedshake.io/queue: c}}
      spec: {containers: [{name: c, image: app}]}
