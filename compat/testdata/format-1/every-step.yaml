version: 1
seed: 7
start:
  - apiVersion: v1
    kind: Node
    metadata: {name: n0, labels: {zone: a, old: "true"}}
    status: {allocatable: {cpu: "4", pods: "10"}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: team}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: default}, data: {a: b}}
steps:
  - pause: {at: before create pods/binding, key: default/p0, skip: 1, for: 2ms, count: 2}
  - fail: {call: create pods/binding, code: 503, count: 1}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec: {containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]}
  - wait: 1s
  - resize: {name: p0, requests: {cpu: "2"}}
  - settle: {}
  - finish: {name: p0}
  - fail: {call: create pods/binding, after: true}
  - recreate: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}
  - settle
  - terminate: {namespace: default, name: p0}
  - delete: {apiVersion: v1, kind: Pod, namespace: default, name: p0, force: true}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1, namespace: team}
      spec: {schedulingGates: [{name: example.com/gate}], containers: [{name: c, image: app}]}
  - update:
      kind: Pod
      namespace: team
      name: p1
      annotations: {note: kept}
      tolerations: [{key: t0, operator: Exists}]
      nodeSelector: {zone: b}
  - ungate: {namespace: team, name: p1}
  - nominate: {namespace: team, name: p1, node: n0}
  - bind: {namespace: team, name: p1, node: n0}
  - lag: {resource: nodes, for: 5ms}
  - update:
      kind: Node
      name: n0
      labels: {zone: b, old: null}
      taints: [{key: t0, effect: NoSchedule}]
      unschedulable: true
      allocatable: {cpu: "8"}
  - break: {resource: pods, for: 2s}
  - update: {kind: ConfigMap, name: notes, data: {a: c}}
  - update: {kind: Node, name: n0, patch: {spec: {unschedulable: null}}}
  - restart
