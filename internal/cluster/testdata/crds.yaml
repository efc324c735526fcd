apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: poolz.example.com}
spec:
  group: example.com
  names: {kind: Pool, plural: poolz}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema: &pool
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              weight: {type: integer, format: int32, default: 1, minimum: 1}
              parent: {type: string, pattern: "^[a-z]*$"}
              limits:
                type: object
                additionalProperties:
                  anyOf: [{type: integer}, {type: string}]
                  x-kubernetes-int-or-string: true
              tiers:
                type: array
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    mode: {type: string, enum: [hard, soft], default: hard}
              args: {type: object, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            properties:
              state: {type: string}
  - {name: v1beta1, served: true, storage: false, subresources: {status: {}}, schema: *pool}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: teams.example.com}
spec:
  group: example.com
  names: {kind: Team, plural: teams}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              pool: {type: string, default: default}
              size: {type: integer}
          status:
            type: object
            properties:
              phase: {type: string}
