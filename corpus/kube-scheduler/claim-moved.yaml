version: 1
target: kube-scheduler
targetVersion: v1.35.4
finding: 'legal-placement: devices on another node [needs fail or Pod.annotations or pause or lag or break, second Node]'
seed: 61584
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 1000000000
  - create:
      kind: DeviceClass
      apiVersion: resource.k8s.io/v1
      metadata: {name: gpu}
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: n0}
      spec:
        driver: gpu.example.com
        pool: {name: n0, generation: 1, resourceSliceCount: 1}
        nodeName: n0
        devices: [{name: gpu0}]
  - create:
      kind: ResourceClaim
      apiVersion: resource.k8s.io/v1
      metadata: {name: d0}
      spec: {devices: {requests: [{name: r0, exactly: {deviceClassName: gpu}}]}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n0}
      status: {capacity: {cpu: "1", pods: "10"}}
  - create:
      kind: Node
      apiVersion: v1
      metadata: {name: n1, labels: {topology.kubernetes.io/zone: z1}}
      status: {capacity: {cpu: "3", pods: "10"}}
  - fail: {call: create pods/binding}
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: 500m}}}]
        nodeName: n0
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p3}
      spec:
        containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]
        priorityClassName: c0
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p5}
      spec:
        containers:
          - name: c
            image: app
            ports: [{hostPort: 81, containerPort: 81}]
            resources: {requests: {cpu: "1"}}
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p6}
      spec:
        containers: [{name: c, image: app, ports: [{containerPort: 81}]}]
        hostNetwork: true
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
        resourceClaims: [{name: d0, resourceClaimName: d0}]
  - create:
      kind: ResourceSlice
      apiVersion: resource.k8s.io/v1
      metadata: {name: n1}
      spec:
        driver: gpu.example.com
        pool: {name: n1, generation: 1, resourceSliceCount: 1}
        nodeName: n1
        devices: [{name: gpu0}]
