# One campaign in four shards. docs/nightly.md says how to start it and merge its results.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: schedshake-results
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 5Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: schedshake
spec:
  completionMode: Indexed
  # SHARDS, below, must be the same number.
  completions: 4
  parallelism: 4
  # One shard's failure does not stop the others.
  backoffLimitPerIndex: 2
  podFailurePolicy:
    rules:
      # A drained or preempted node says nothing about the shard, and uses up none of its retries.
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
      # A finding (1) and bad usage (2) would only come again.
      - action: FailIndex
        onExitCodes: {containerName: stress, operator: In, values: [1, 2]}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: stress
          image: schedshake
          imagePullPolicy: IfNotPresent
          command: [stress]
          args:
            - run
            - $(PACKAGE)
            - --race=$(RACE)
            - --locks=$(LOCKS)
            - --seed=$(SEED)
            - --duration=$(DURATION)
            - --shard=$(JOB_COMPLETION_INDEX)/$(SHARDS)
            - --out=$(RESULTS)/$(SEED)/shard-$(JOB_COMPLETION_INDEX)
          env:
            - {name: PACKAGE, value: targets/kube}
            - {name: RACE, value: "true"}
            - {name: LOCKS, value: "true"}
            # Give each night a seed of its own, such as the date.
            - {name: SEED, value: "1"}
            - {name: DURATION, value: 1h}
            - {name: SHARDS, value: "4"}
            - {name: RESULTS, value: /results}
          resources:
            requests: {cpu: "2", memory: 4Gi}
            # The number of workers follows the CPU limit.
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: schedshake-results}
