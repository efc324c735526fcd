version: 1
target: reference
defects: [inflight-by-name]
finding: 'no-lost-pod: a deleted pod stays in flight [needs delete Pod, pause, recreate Pod]'
seed: 64975
steps:
  - pause: {at: pop, for: 2ms}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
  - recreate:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec: {containers: [{name: c, image: app}]}
