version: 1
target: yunikorn
finding: 'fresh-scheduler-agrees: only a fresh scheduler binds a waiting pod [needs update Pod requests]'
seed: 1149301892
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "2", memory: 4Gi, pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {memory: 256Mi}}}]
  - resize: {name: p0, requests: {cpu: 500m}}
