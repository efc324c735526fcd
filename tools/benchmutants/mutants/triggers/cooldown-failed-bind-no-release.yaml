# p1 is held back while p0 waits a second for its volume. The bind of p0 fails, and the lost label keeps it from coming
# back. Right: p1 is bound. Mutant: p1 stays pending.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0, pool: a}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: late}, provisioner: csi.example.com, volumeBindingMode: WaitForFirstConsumer}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c0}, spec: {accessModes: [ReadWriteOnce], storageClassName: late, resources: {requests: {storage: 1Gi}}}, status: {phase: Pending}}
steps:
  - settle
  - fail: {call: create pods/binding, code: 403}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0, labels: {example.com/kind: web}}, spec: {containers: [{name: c, image: app}], nodeSelector: {pool: a}, volumes: [{name: v, persistentVolumeClaim: {claimName: c0}}]}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p1, labels: {example.com/kind: web}}, spec: {containers: [{name: c, image: app}]}}
  - update: {kind: Node, name: n0, labels: {pool: null}}
  - wait: 5s
