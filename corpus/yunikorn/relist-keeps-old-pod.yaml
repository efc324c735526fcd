version: 1
target: yunikorn
finding: 'fresh-scheduler-agrees: only a fresh scheduler binds a copy of a pod [needs break pods or fail watch pods, recreate Pod]'
seed: 895400789
steps:
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c0}
      value: 10
  - create:
      kind: Node
      apiVersion: v1
      metadata:
        name: n0
        labels: {kubernetes.io/hostname: n0}
        annotations: {w2: w0}
      spec: {providerID: w0}
      status:
        capacity: {cpu: "4", memory: 4Gi, pods: "10"}
        nodeInfo:
          machineID: w0
          systemUUID: w2
          bootID: w2
          kernelVersion: w2
          osImage: w2
          containerRuntimeVersion: w1
          kubeletVersion: w0
          kubeProxyVersion: w0
          operatingSystem: w1
          architecture: w1
          swap: {capacity: 975273216}
        images:
          - {names: ['w2:latest'], sizeBytes: 800872118}
          - {names: ['w2:latest'], sizeBytes: 900148732}
        features: {}
  - create:
      kind: PriorityClass
      apiVersion: scheduling.k8s.io/v1
      metadata: {name: c1}
      value: 10
  - create:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, labels: {app: a, applicationId: a0}}
      spec:
        containers:
          - name: c
            image: app
            command: [w1, w1]
            args: [w1]
            workingDir: w0
            ports: [{hostPort: 81, containerPort: 80, hostIP: 10.0.0.1}]
            imagePullPolicy: IfNotPresent
            stdin: true
            tty: true
        automountServiceAccountToken: true
        priorityClassName: c1
  - restart: {}
  - break: {resource: pods}
  - recreate:
      kind: Pod
      apiVersion: v1
      metadata: {name: p2, labels: {app: a, applicationId: a0}}
      spec:
        containers: [{name: c, image: w0, command: [w1], ports: [{containerPort: 80}]}]
        automountServiceAccountToken: false
        securityContext: {runAsUser: 30105, runAsNonRoot: true}
        imagePullSecrets: [{name: w2}, {name: w1}]
        hostname: w1
        priorityClassName: c0
