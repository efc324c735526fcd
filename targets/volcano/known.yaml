# The known bugs of Volcano. docs/known.md has the format, and docs/bugs.md each bug by its name.
# The first entry that matches names the bug, so those that need more come first.
version: 1
known:
  # Queue trees that are no trees.
  - name: queue-cycle
    reason: "A walk up or down the queues never ends in a cycle, and the check for cycles never fires."
    repros: [cycle-stalls-status]
    link: https://github.com/volcano-sh/volcano/issues/5807
    # On a slow machine, the watchdog sees the copy of the tree before the stack runs out.
    needs: [Queue.parent]
    signatures:
      - "no-crash: stack overflow in capacity.(*queueAttr).Clone"
      - "no-deadlock: spinning in capacity.(*queueAttr).Clone"
      - "no-deadlock: spinning in framework.updateQueueStatus"
  - name: parent-missing
    reason: "A pod's usage is added to a parent queue that does not exist."
    needs: [Queue.parent]
    signature: "no-crash: panic in framework.updateQueueStatus"

  # Arithmetic.
  - name: request-overflow
    reason: "Amounts wrap around in an int64, and their sums are rounded in a float64."
    needs: [huge amount]
    signatures:
      - "legal-placement: resources"
      - "legal-placement: resources, within one session"
      - "gang-atomicity: a pod group below its minimum"
      - "no-false-unschedulable: a pod that fits is not allocated, with preempt or reclaim before allocate"
      - "justified-eviction: reclaim not needed"
      - "justified-eviction: reclaim on a node of no use"
      - "justified-eviction: preempt on a node of no use"
      - "no-crash: panic in api.(*JobInfo).DeleteTaskInfo"
      - "no-crash: panic in api.(*NodeInfo).RemoveTask"
      - "no-crash: panic in backfill.(*Action).Execute"
      - "no-crash: panic in capacity.(*capacityPlugin).OnSessionOpen"
      - "no-crash: panic in capacity.(*capacityPlugin).buildHierarchicalQueueAttrs"
      - "no-crash: panic in capacity.(*capacityPlugin).checkGuaranteeConstraint"
      - "no-crash: panic in capacity.(*capacityPlugin).jobEnqueueable"
      - "no-crash: panic in drf.(*drfPlugin).OnSessionOpen"
      - "no-crash: panic in proportion.(*proportionPlugin).OnSessionOpen"
      - "no-false-unschedulable: a pod that fits is not allocated"
      - "no-false-unschedulable: a pod that fits is not backfilled"
      - "queue-quota: over the capability of its own queue"
      - "queue-quota: over the capability of an ancestor"
      - "queue-quota: over what an ancestor leaves to its queue"
      - "queue-quota: a queue that is not open"
      - "queue-quota: not a leaf"
      - "cache-matches-api: a node's total is wrong"
  - &preempt-without-usage
    name: preempt-without-usage
    reason: "Preempt subtracts a victim from usage that the capacity plugin gave up counting."
    needs: [Queue.parent, preemption]
    signature: "no-crash: panic in capacity.(*capacityPlugin).OnSessionOpen"
  - <<: *preempt-without-usage
    # The actions for gangs do so whatever a pod's policy.
    needs: [Queue.parent, PriorityClass]
  - name: scalars-not-subtracted
    reason: "A node that offers only processors and memory has nothing else subtracted, but a victim's pod is added back."
    needs: [preemption]
    signatures:
      - "justified-eviction: preempt on a node that takes no pods"
      - "justified-eviction: reclaim on a node that takes no pods"

  # The choice of victims. These symptoms name the layout of the configuration.
  - name: tier-skips-capacity
    reason: "The first tier that offers any victim decides alone, as Volcano intends."
    link: https://github.com/volcano-sh/volcano/issues/5896
    needs: [Queue.guarantee or Queue.deserved]
    signatures:
      - "justified-eviction: reclaim below the guarantee, with a tier that offers victims without the capacity plugin"
      - "justified-eviction: reclaim within the deserved share, with a tier that offers victims without the capacity plugin"
  - name: victims-refilled
    reason: "When two plugins agree on no victim, the third's list is taken as it is."
    link: https://github.com/volcano-sh/volcano/issues/5963
    needs: [preemption]
    signatures:
      - "justified-eviction: preempt for no higher priority, with three plugins offering victims in a tier"
      - "justified-eviction: preempt below minMember, with three plugins offering victims in a tier"
      - "justified-eviction: reclaim below minMember, with three plugins offering victims in a tier"
      - "justified-eviction: reclaim below the guarantee, with three plugins offering victims in a tier"
      - "justified-eviction: reclaim within the deserved share, with three plugins offering victims in a tier"
  - name: victim-deleted-by-name
    reason: "The deletion of a victim has no UID precondition."
    needs: [recreate Pod]
    signature: "justified-eviction: a new pod under the victim's name"
  - name: marked-victim-stays
    reason: "A second eviction finds the victim's condition set, and returns as if it had deleted the pod."
    needs: [fail delete pods or fail update pods/status]
    signatures:
      - "fresh-scheduler-agrees: only a fresh scheduler's queue check refuses"
      - "what-if-is-true: queue check allows only with a victim counted out"
      - "what-if-is-true: resource check refuses only with a victim counted out"
  - name: gang-actions-ignore-policy
    reason: "The actions for gangs do not read a pod's preemption policy."
    needs: [PriorityClass.preemptionPolicy or Pod.preemptionPolicy]
    signatures:
      - "justified-eviction: gangpreempt against the preemption policy"
      - "justified-eviction: gangreclaim against the preemption policy"
      - "justified-eviction: gangpreempt for no higher priority"
      - "justified-eviction: gangpreempt for no higher priority, with three plugins offering victims in a tier"

  # What a session knows of a node.
  - name: spread-empty-selector
    reason: "An empty selector is counted as matching no pod."
    link: https://github.com/kubernetes/kubernetes/issues/141339
    needs: [empty selector]
    signatures:
      - "legal-placement: topology spread"
      - "legal-placement: topology spread, within one session"
  - &node-forgets-pods
    name: node-forgets-pods
    reason: "Removing a node from the cache drops its pods, and adding it again does not bring them back."
    link: https://github.com/volcano-sh/volcano/issues/4888
    needs: [recreate Node]
    signatures: &wrongRoom
      - "legal-placement: resources"
      - "legal-placement: host port"
      - "legal-placement: its own anti-affinity"
      - "legal-placement: another pod's anti-affinity"
      - "legal-placement: topology spread"
      - "legal-placement: pod affinity"
      - "legal-placement: resources, within one session"
      - "legal-placement: host port, within one session"
      - "legal-placement: its own anti-affinity, within one session"
      - "legal-placement: another pod's anti-affinity, within one session"
      - "legal-placement: topology spread, within one session"
      - "legal-placement: pod affinity, within one session"
      - "no-false-unschedulable: a pod that fits is not allocated"
      - "no-false-unschedulable: a pod that fits is not backfilled"
      - "cache-matches-api: a bound pod is missing"
  - <<: *node-forgets-pods
    # The cache lacks them as soon as the node goes.
    needs: [delete Node]
    signatures: ["cache-matches-api: a bound pod is missing"]
  - name: image-state-stale
    reason: "A node keeps the count of an image's nodes from its own last change, and the size from the first node that had it."
    needs: [Node.images]
    signature: "fresh-scheduler-agrees: the scores of node order differ"
  - &session-forgets-repellers
    name: session-forgets-repellers
    reason: "The list of nodes with anti-affinity is made once, when the session opens."
    signatures:
      - "legal-placement: its own anti-affinity, within one session"
      - "legal-placement: another pod's anti-affinity, within one session"
  - <<: *session-forgets-repellers
    needs: [Pod.podAntiAffinity]
    signatures: ["what-if-is-true: predicate check allows only with a nominee counted in"]
  - name: victim-counted-out
    reason: "A victim leaves the filters' view when it is chosen, and a later action binds beside it."
    needs: [preemption]
    signatures:
      - "legal-placement: its own anti-affinity"
      - "legal-placement: another pod's anti-affinity"
  - name: port-freed-by-trial
    reason: "A pod is tried on a node that has its port, and taking it back frees the holder's."
    needs: [preemption]
    signatures:
      - "legal-placement: host port"
      - "legal-placement: host port, within one session"
  - name: pipelined-for-ever
    reason: "The action keeps idle room for the pod in each session, so allocate never sees it."
    needs: [preemption]
    signature: "no-false-unschedulable: a pod that fits is not allocated, with preempt or reclaim before allocate"

  # The cache.
  - name: pod-written-in-place
    reason: "A session writes the chosen node into the informer's own pod."
    link: https://github.com/volcano-sh/volcano/pull/5863
    signature: "no-informer-mutation: Pod spec.nodeName"
  - &resync-overtakes-watch
    name: resync-overtakes-watch
    reason: "The pod that is read after a failed call goes into the cache out of order with the watch."
    needs: [fail, delete Pod or update Pod or bind Pod or preemption]
    signatures: *wrongRoom
  - <<: *resync-overtakes-watch
    signatures: &wrongPods
      - "cache-matches-api: a deleted pod keeps its room"
      - "cache-matches-api: a pod is stale"
      - "cache-matches-api: a pod stays assumed"
      - "no-lost-pod: a deleted pod stays queued"
  - <<: *resync-overtakes-watch
    # A call also fails if the pod has been replaced unseen.
    needs: [recreate Pod, break or lag or pause]
    signatures: *wrongPods

  # The dry run of enableTopologyAwarePreemption.
  - name: simulation-ignores-closed-queue
    reason: "The capacity plugin's check for a dry run does not ask whether the queue is open."
    needs: [update Queue]
    signature: "what-if-is-true: queue check allows only with a victim counted out"
  - name: simulation-skips-filters
    reason: "The only filter that is asked about a set of victims is that of pod affinity."
    needs: [Pod.ports or Pod.topologySpreadConstraints]
    signature: "what-if-is-true: predicate check allows only with a victim counted out"
