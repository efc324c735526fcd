version: 1
target: reference
defects: [update-after-handoff]
finding: 'no-shared-podinfo: read after hand-off'
seed: 57085
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0}
      spec:
        containers: [{name: c, image: app}]
        schedulingGates: [{name: example.com/g0}]
  - ungate: {name: p0}
