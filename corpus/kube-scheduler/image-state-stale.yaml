version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'fresh-scheduler-agrees: the scores of ImageLocality differ [needs Node.images]'
seed: 13117
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status:
        capacity: {pods: "10"}
        images: [{names: ['app:latest'], sizeBytes: 629145600}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p1}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n2}
      status:
        capacity: {pods: "10"}
        images: [{names: ['app:latest'], sizeBytes: 629145600}]
