version: 1
target: yunikorn
finding: 'fresh-scheduler-agrees: only a fresh scheduler binds a pod that fills a node, after a configuration without the partition [needs ConfigMap]'
seed: 1
steps:
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "1", pods: "10"}}
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: yunikorn-configs, namespace: yunikorn}
      data: {queues.yaml: "partitions: []"}
  - wait: 500ms
  - delete: {kind: ConfigMap, namespace: yunikorn, name: yunikorn-configs}
