version: 1
target: reference
defects: [inflight-by-name]
finding: 'no-lost-pod: a pod that was recreated stays in flight'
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
