# A pod is let through its gate, is refused for a taint, and then tolerates it.
version: 1
steps:
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: z0}}
      spec: {taints: [{key: t0, effect: NoSchedule}]}
      status: {capacity: {cpu: "1", memory: 4Gi, pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        schedulingGates: [{name: example.com/g0}]
  - ungate: {name: p0}
  - settle
  - update: {kind: Pod, name: p0, tolerations: [{key: t0, operator: Exists}]}
