version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'no-lost-wakeup: rejected by PodTopologySpread [needs preemption or nominate Pod or fail or Pod.annotations]'
seed: 55098
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - fail: {call: create pods/binding}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {app: b}}
      spec:
        containers: [{name: c, image: app}]
        resourceClaims: [{name: d1, resourceClaimName: d1}]
  - update: {kind: Node, name: n0, labels: {topology.kubernetes.io/zone: z0}}
  - fail: {call: create pods/binding}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, labels: {app: b}}
      spec:
        containers: [{name: c, image: app}]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [b]}]}
            minDomains: 3
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d1}
      spec: {devices: {requests: null}}
  - delete: {kind: ResourceClaim, name: d1}
