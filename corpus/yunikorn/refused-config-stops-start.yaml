version: 1
target: yunikorn
finding: 'no-crash: exit after "Unable to start scheduler" [needs ConfigMap, restart]'
seed: 107442593
steps:
  - create:
      kind: ConfigMap
      apiVersion: v1
      metadata: {name: yunikorn-configs, namespace: yunikorn}
  - update:
      kind: ConfigMap
      namespace: yunikorn
      name: yunikorn-configs
      data:
        queues.yaml: |
          partitions:
          - name: default
            queues:
            - name: root
              submitacl: '*'
              queues:
              - name: org
                resources: {max: {vcore: 4, memory: 8Gi}, guaranteed: {}}
                queues:
                - name: a
                  resources: {max: {}, guaranteed: {vcore: 1}}
                - name: b
                  resources: {max: {vcore: 1}, guaranteed: {vcore: 1}}
                - name: q0
                  resources: {max: {pods: 1}, guaranteed: {}}
                  maxapplications: 2
              - name: default
                resources: {max: {vcore: 1}, guaranteed: {}}
                properties: {priority.offset: '10'}
              - name: default
                resources: {max: {vcore: 1}, guaranteed: {}}
                properties: {priority.offset: '10'}
  - restart: {}
