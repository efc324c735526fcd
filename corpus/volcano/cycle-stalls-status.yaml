version: 1
target: volcano
targetVersion: v1.15.1
finding: 'no-deadlock: spinning in framework.updateQueueStatus [needs Queue.parent]'
steps:
  - create:
      kind: Queue
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: q0}
      spec: {}
  - create:
      kind: Queue
      apiVersion: scheduling.volcano.sh/v1beta1
      metadata: {name: q1}
      spec: {parent: q0}
  - update: {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, name: q0, patch: {spec: {parent: q1}}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, annotations: {scheduling.volcano.sh/queue-name: q1}}
      spec:
        containers: [{name: c, image: app}]
        nodeName: n0
