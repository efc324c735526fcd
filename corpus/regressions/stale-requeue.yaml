version: 1
target: reference
defects: [stale-requeue]
finding: 'no-lost-wakeup: the queue missed an update of the pod'
seed: 3309
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "1", pods: "10"}}
  - pause: {at: requeue, for: 2ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "3"}}}]
  - resize: {name: p4, requests: {cpu: "1"}}
