version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by NodeResourcesFit [needs break pods or fail watch pods, delete Pod or preemption]'
seed: 23012
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create: {kind: Node, apiVersion: v1, metadata: {name: n0}}
  - break: {resource: nodes}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec: {containers: [{name: c, image: app}]}
  - settle: {}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}], priorityClassName: c0}
  - break: {resource: pods}
  - update: {kind: Node, name: n0, allocatable: {pods: "2"}}
