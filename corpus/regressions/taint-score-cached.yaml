version: 1
target: reference
defects: [taint-score-cached]
finding: 'fresh-scheduler-agrees: the scores of TaintToleration differ [needs Node.taints, delete Node, recreate Node]'
seed: 14290
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      spec: {taints: [{key: s1, effect: PreferNoSchedule}]}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app}]}
  - delete: {kind: Node, name: n0}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
