# kube-scheduler does not wake p0 when its neighbour's namespace comes to match. The steps
# about p2 are there to play each kind of change on a real server.
version: 1
target: kube-scheduler
steps:
  - create:
      apiVersion: v1
      kind: Node
      metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}
      status: {capacity: {cpu: "4", pods: "10"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p2}
      spec:
        nodeSelector: {zone: none}
        schedulingGates: [{name: example.com/gate}]
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
  - ungate: {name: p2}
  - update: {kind: Pod, name: p2, labels: {app: b}, tolerations: [{key: t0, operator: Exists}]}
  - resize: {name: p2, requests: {cpu: "2"}}
  - bind: {name: p2, node: n0}
  - update: {kind: Node, name: n0, allocatable: {cpu: "3"}}
  - delete: {kind: Pod, name: p2}
  - wait: 50ms
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: other}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p1, namespace: other, labels: {app: a}}
      spec: {containers: [{name: c, image: app}]}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector: {matchLabels: {app: a}}
                namespaceSelector: {matchLabels: {team: x}}
  - update: {kind: Namespace, name: other, labels: {team: x}}
