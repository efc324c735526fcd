version: 1
target: kube-scheduler
targetVersion: v1.37.2
finding: 'no-lost-wakeup: rejected by VolumeRestrictions [needs Namespace, Pod.volumes, delete Pod]'
seed: 3149053861
steps:
  - create: {kind: Namespace, apiVersion: v1, metadata: {name: ns1}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {pods: "10"}}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p4}
      spec:
        volumes:
          - name: disk
            iscsi:
              targetPortal: disk.example.com
              iqn: iqn.2001-04.com.example:disk
              lun: 0
        containers: [{name: c, image: app}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3, namespace: ns1}
      spec:
        volumes:
          - name: disk
            iscsi:
              targetPortal: disk.example.com
              iqn: iqn.2001-04.com.example:disk
              lun: 0
        containers: [{name: c, image: app}]
  - delete: {kind: Pod, name: p4}
