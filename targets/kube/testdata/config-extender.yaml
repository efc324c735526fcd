apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
leaderElection: {leaderElect: false}
profiles: [{schedulerName: shared-gpu}]
extenders:
  - urlPrefix: http://extender.invalid:9000
    bindVerb: bind
    filterVerb: filter
    httpTimeout: 20s
    nodeCacheCapable: true
    weight: 1
    managedResources:
      - {name: example.com/gpu-memory, ignoredByScheduler: true}
