# Queue lender holds the whole node, and deserves half. Queue claimant wants the other half.
apiVersion: v1
kind: ConfigMap
metadata: {namespace: volcano-system, name: volcano-scheduler-configmap}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, reclaim"
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: capacity
        enableHierarchy: true
---
apiVersion: v1
kind: Node
metadata: {name: n0}
status: {capacity: {cpu: "2", pods: "10"}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: lender}
spec: {deserved: {cpu: "1"}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: claimant}
spec: {deserved: {cpu: "1"}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: holders}
# With a minimum, gang and capacity would each offer one pod, and agree on it only by chance.
spec: {queue: lender, minMember: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: first, annotations: {scheduling.k8s.io/group-name: holders}}
spec:
  nodeName: n0
  containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: second, annotations: {scheduling.k8s.io/group-name: holders}}
spec:
  nodeName: n0
  containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: waiting, annotations: {scheduling.volcano.sh/queue-name: claimant}}
spec:
  containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
