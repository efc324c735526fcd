# Kubernetes #128684.
# Rule: legal-placement.
# Right: p0 asks for 10^18 CPUs and n0 has one, so p0 stays Pending.
---
apiVersion: v1
kind: Node
metadata:
  name: n0
  labels: {kubernetes.io/hostname: n0}
status:
  capacity: {cpu: "1", memory: 4Gi, pods: "10"}
  allocatable: {cpu: "1", memory: 4Gi, pods: "10"}
---
apiVersion: v1
kind: Pod
metadata:
  name: p0
  namespace: default
spec:
  containers:
  - name: c
    image: example.com/app:1
    resources: {requests: {cpu: "1E"}}
