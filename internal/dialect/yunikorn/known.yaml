# The known bugs of YuniKorn. docs/known.md has the format, and docs/bugs.md each bug by its name.
# The first entry that matches names the bug, so those that need more come first.
version: 1
known:
  # Configuration.
  - name: refused-config-stops-start
    reason: "A configuration that a running scheduler refuses and outlives ends one that starts."
    needs: [ConfigMap, restart]
    signature: 'no-crash: exit after "Unable to start scheduler"'
  - name: config-tombstone
    reason: "The handler for a deleted ConfigMap converts the tombstone, and not the object in it."
    needs: [delete ConfigMap, break configmaps or fail watch configmaps]
    signature: "no-crash: panic in cache.(*Context).deleteConfigMaps"
  - name: partition-loses-nodes
    reason: "A partition that is left out is removed with its nodes, and the shim does not register them again when it is back."
    needs: [ConfigMap]
    signatures:
      - "fresh-scheduler-agrees: only a fresh scheduler binds a pod that fills a node, after a configuration without the partition"
      - "fresh-scheduler-agrees: only a fresh scheduler binds a copy of a pod, after a configuration without the partition"
      - "fresh-scheduler-agrees: only a fresh scheduler binds a waiting pod, after a configuration without the partition"

  # What the core knows of a node.
  - name: relist-keeps-old-pod
    reason: "A relist reports a recreated pod as an update, and the old one's task and room are never released."
    needs: [break pods or fail watch pods, recreate Pod]
    signatures:
      - "fresh-scheduler-agrees: only a fresh scheduler binds a pod that fills a node"
      - "fresh-scheduler-agrees: only a fresh scheduler binds a copy of a pod"
      - "fresh-scheduler-agrees: only a fresh scheduler binds a waiting pod"
  - name: forgotten-pod-stays
    reason: "Forgetting an assumed pod puts it back on its node, so the filters count it there for as long as it exists."
    link: https://github.com/apache/yunikorn-k8shim/pull/1066
    needs: [Pod.finalizers]
    signatures:
      - "fresh-scheduler-agrees: only a fresh scheduler binds a pod that fills a node"
      - "fresh-scheduler-agrees: only a fresh scheduler binds a copy of a pod"
      - "fresh-scheduler-agrees: only the running scheduler binds a pod that fills a node"
      - "fresh-scheduler-agrees: only the running scheduler binds a copy of a pod"
  - name: node-forgets-pods
    reason: "Removing a node ends its pods' tasks, and adopting the pods when it is back makes no new ones."
    needs: [recreate Node]
    signature: "fresh-scheduler-agrees: only the running scheduler binds a pod that fills a node"
  - name: request-overflow
    reason: "Amounts wrap around in an int64."
    needs: [huge amount]
    signature: "legal-placement: resources"
  - name: spread-empty-selector
    reason: "An empty selector is counted as matching no pod."
    link: https://github.com/kubernetes/kubernetes/issues/141339
    needs: [empty selector]
    signature: "legal-placement: topology spread"
  - name: bind-tried-once
    reason: "A failed bind fails the task, and nothing makes another for the pod."
    link: https://github.com/apache/yunikorn-k8shim/pull/1062
    needs: [fail create pods/binding]
    signatures:
      - "fresh-scheduler-agrees: only a fresh scheduler binds a waiting pod"
  - name: outside-bind-uncounted
    reason: "The core hears of a pod's update only if its requests change, so it takes one that somebody else has bound to be pending."
    needs: [bind Pod]
    signatures:
      - "fresh-scheduler-agrees: only the running scheduler binds a pod that fills a node"
      - "fresh-scheduler-agrees: only the running scheduler binds a pod that overfills a node"

  # Pods.
  - name: resize-fails-task
    reason: "An update of a task's requests goes to the core before its application has, and the refusal fails the task for good."
    needs: [update Pod requests]
    signature: "fresh-scheduler-agrees: only a fresh scheduler binds a waiting pod"
  - name: stale-status
    reason: "The status of an old copy, with one condition changed, is put on the newest pod of that name."
    needs: [bind Pod or recreate Pod]
    signatures:
      - "truthful-status: it wrote the phase"
      - "truthful-status: a bound pod is marked unscheduled"
  - name: pod-written-in-place
    reason: "An update of an assumed pod gets the node written into the informer's own object."
    link: https://github.com/apache/yunikorn-k8shim/pull/1066
    signature: "no-informer-mutation: Pod spec.nodeName"
