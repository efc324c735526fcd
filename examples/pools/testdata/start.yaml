apiVersion: example.com/v1
kind: NodePool
metadata: {name: small}
spec: {nodes: [n0]}
---
apiVersion: example.com/v1
kind: NodePool
metadata: {name: large}
spec: {nodes: [n0, n1, n2]}
---
apiVersion: v1
kind: Node
metadata: {name: n0}
status: {capacity: {cpu: "4", memory: 8Gi, pods: "10"}}
