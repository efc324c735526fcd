version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-crash: exit in cache.(*cacheImpl).UpdatePod [needs break pods or fail watch pods, recreate Pod]'
seed: 54591
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - break: {resource: pods}
  - recreate:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
