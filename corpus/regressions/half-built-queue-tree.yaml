version: 1
target: reference
defects: [half-built-queue-tree]
finding: 'no-nil-capability: after an edit was accepted'
seed: 23057
steps:
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: scheduler-queues, namespace: kube-system}
      data:
        queues.yaml: |
          queues:
          - {name: org, capability: {cpu: 4}}
          - {name: team, parent: org, capability: {cpu: 1E, memory: 4Gi}}
          - {name: a, parent: team, deserved: {pods: 1}}
          - {name: b, parent: org, capability: {pods: 1}, deserved: {cpu: 1500m, memory: 2Gi}}
