# With TaintTolerationComparisonOperators off, the default, Gt tolerates nothing.
version: 1
target: kube-scheduler
targetVersion: v1.37.2
start:
  - apiVersion: v1
    kind: Node
    metadata: {name: n0}
    spec: {taints: [{key: sla, value: "950", effect: NoSchedule}]}
    status: {capacity: {pods: "10"}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p0}
    spec:
      containers: [{name: c, image: app}]
      tolerations: [{key: sla, operator: Gt, value: "900", effect: NoSchedule}]
