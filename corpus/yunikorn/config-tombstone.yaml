version: 1
target: yunikorn
finding: 'no-crash: panic in cache.(*Context).deleteConfigMaps [needs break configmaps or fail watch configmaps, delete ConfigMap]'
seed: 1
steps:
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: yunikorn-configs, namespace: yunikorn}
  - break: {resource: configmaps, for: 200ms}
  - delete: {kind: ConfigMap, namespace: yunikorn, name: yunikorn-configs}
