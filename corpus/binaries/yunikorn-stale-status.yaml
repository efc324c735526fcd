version: 1
target: yunikorn
finding: 'truthful-status: a bound pod is marked unscheduled'
seed: 1014421
steps:
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p0, labels: {applicationId: p0}}
      spec: {containers: [{name: c, image: app}]}
  - bind: {name: p0, node: n0}
