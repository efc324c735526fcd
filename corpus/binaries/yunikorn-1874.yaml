version: 1
target: yunikorn
finding: 'no-informer-mutation: Pod status.conditions'
seed: 2033686
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {applicationId: p0}}
      spec: {containers: [{name: c, image: app}]}
