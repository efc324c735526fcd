version: 1
target: reference
defects: [unlocked-quota-read]
needsRace: true
finding: 'no-data-race: quota.(*account).addUpwards and quota.(*account).usageUnlocked'
seed: 29765
steps:
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: scheduler-queues, namespace: kube-system}
      data:
        queues.yaml: |
          queues:
          - {name: a, deserved: {cpu: 2}}
          - {name: b, deserved: {cpu: 2}, guarantee: {cpu: 500m}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - update:
      kind: ConfigMap
      namespace: kube-system
      name: scheduler-queues
      data:
        queues.yaml: |
          queues:
          - {name: a, deserved: {cpu: 2}}
          - {name: b, parent: a, deserved: {cpu: 2}, guarantee: {cpu: 500m}}
