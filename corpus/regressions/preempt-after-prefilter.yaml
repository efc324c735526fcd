version: 1
target: reference
defects: [preempt-after-prefilter]
finding: 'no-unresolvable-preemption: after an unresolvable PreFilter'
seed: 23057
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5, labels: {schedshake.io/queue: b}}
      spec: {containers: [{name: c, image: app}], priorityClassName: c0}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6}
      spec: {containers: [{name: c, image: app}]}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "1"}}
