version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-unexplained-error: from DynamicResources in PostFilter, after a refusal in PreFilter'
seed: 36943
steps:
  - create: {kind: Node, apiVersion: v1, metadata: {name: n0}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        volumes: [{name: v2, persistentVolumeClaim: {claimName: v2}}]
        containers: [{name: c, image: app}]
