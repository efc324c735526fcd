version: 1
target: reference
defects: [queue-lock-inversion]
finding: 'no-deadlock: blocked in actor.Mutex.Lock'
seed: 28424
steps:
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: scheduler-queues, namespace: kube-system}
      data:
        queues.yaml: |
          queues:
          - {name: org, capability: {cpu: 4}, deserved: {cpu: 2}, guarantee: {cpu: 1}}
          - {name: team, parent: org, capability: {cpu: 4}}
          - {name: a, parent: team, deserved: {pods: 1}}
          - {name: b, parent: org, capability: {pods: 1}, deserved: {cpu: 2}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {schedshake.io/queue: b}}
      spec: {containers: [{name: c, image: app}]}
  - pause: {at: queue-detach, key: b, for: 2ms}
  - delete: {kind: ConfigMap, namespace: kube-system, name: scheduler-queues}
  - delete: {kind: Pod, name: p0, force: true}
