# The known bugs of kube-scheduler. Each reason starts with the bug's name in docs/bugs.md.
# The first entry that matches names the bug, so the narrower ones come first.
version: 1
known:
  # One pod is taken for another.
  - &relist
    signature: "no-crash: exit in cache.(*cacheImpl).UpdatePod [after a relist showed a new pod under an old name]"
    versions: "<1.37.3"
    link: https://github.com/kubernetes/kubernetes/issues/141255
    reason: "relist-swaps-pods: a relist reports a recreated pod as an update of the old one."
  - signature: "no-lost-pod: a pod that was recreated stays in flight"
    versions: "<1.36.1"
    link: https://github.com/kubernetes/kubernetes/issues/138316
    reason: "in-flight-by-name: failure handling finishes the new pod's UID, so the old one stays in flight."
  - signature: "justified-eviction: a new pod under the victim's name"
    reason: "victim-deleted-by-name: the deletion of a victim has no UID precondition."
  - signature: "justified-eviction: for a preemptor that had been replaced"
    reason: "preemptor-read-by-name: preemption reads the newest pod of that name, with the old pod's cycle state."
  - signature: "truthful-status: a bound pod is marked unscheduled"
    link: https://github.com/kubernetes/kubernetes/issues/139417
    reason: "status-after-bind: the patch that reports a failure has no precondition."
  - signature: "legal-placement: devices on another node"
    reason: "claim-moved: after a conflict, PreBind reserves the newest version of a shared claim, which may be allocated on another node by then."

  # Failure handling reads the pod, and requeues it later.
  - &stale
    signature: "no-lost-wakeup: the queue missed an update of the pod"
    link: https://github.com/kubernetes/kubernetes/issues/141645
    reason: "stale-requeue: an update between failure handling's read and its requeue is lost."
  - {<<: *stale, signature: "no-false-unschedulable: the queue missed an update of the pod"}
  - {<<: *stale, signature: "legal-placement: * [after a pod changed during its attempt]"}
  - {<<: *stale, signature: "justified-eviction: * [after a pod changed during its attempt]"}
  - signature: "no-lost-pod: a pod that had been assumed is in no queue"
    link: https://github.com/kubernetes/kubernetes/issues/139186
    reason: "requeue-before-done: a pod rejected at Permit is requeued while still in flight, and a pop in between drops it."
  - &departed
    signature: "no-lost-pod: a * pod stays queued [after a pod left during its attempt]"
    link: https://github.com/koordinator-sh/koordinator/issues/3185
    reason: "requeue-after-departure: a pod that is deleted or bound after failure handling's read is queued again."
  - {<<: *departed, signature: "no-lost-pod: a pending pod is in no queue [after a pod left during its attempt]"}
  - {<<: *departed, signature: "cache-matches-api: a nomination outlives its pod [after a pod left during its attempt]"}
  # Its queue entry and its nomination go by name, so they also pass to a new pod of that name.
  - {<<: *departed, signature: "cache-matches-api: a nomination is not in the API [after a pod left during its attempt]"}
  - {<<: *departed, signature: "metrics-match: * [after a pod left during its attempt]"}

  # Data races.
  - signature: "no-data-race: runtime.(*waitingPod).stopWithStatus"
    reason: "rejected-twice: rejecting a pod at Permit marks it as done under a read lock, so a timeout races with a deletion."

  # Arithmetic and selectors.
  - signature: "*, with amounts beyond int64*"
    link: https://github.com/kubernetes/kubernetes/issues/128684
    reason: "request-overflow: quantities and their sums wrap around in an int64."
  - signature: "*topology spread, with an empty selector*"
    link: https://github.com/kubernetes/kubernetes/issues/141339
    reason: "spread-empty-selector: an empty selector is counted as matching no pod."
  - signature: "justified-eviction: disruption budget, with an empty selector"
    link: https://github.com/kubernetes/kubernetes/pull/141785
    reason: "budget-empty-selector: preemption takes an empty selector to cover no pod."
  - signature: "justified-eviction: disruption budget, for a pod without labels"
    link: https://github.com/kubernetes/kubernetes/pull/141785
    reason: "budget-unlabelled-pod: preemption takes no budget to cover a pod without labels, though a negated selector does."
  - signature: "*host port, which another pod had shared*"
    reason: "port-freed-twice: a node's ports are a set, so the first of two holders to leave frees the port."
  - signature: "legal-placement: a claim for one pod"
    versions: ">=1.37"
    reason: "claim-count-underflow: removing a pod from a deleted node lowers a claim's count, which that pod was no longer in."

  # Events that wake nobody.
  - signature: "no-lost-wakeup: still gated by DefaultPreemption"
    link: https://github.com/kubernetes/kubernetes/issues/141694
    reason: "gated-preemptor: the victim's deletion is seen while the preemptor is still gated."
  - signature: "no-lost-wakeup: rejected by InterPodAffinity *, with a namespace selector), then *"
    link: https://github.com/kubernetes/kubernetes/issues/141953
    reason: "affinity-namespace-selector: the hints ignore namespace selectors, and no event follows a namespace's labels."
  - &first
    signature: "no-lost-wakeup: rejected by InterPodAffinity (pod affinity), then another pod was deleted"
    link: https://github.com/kubernetes/kubernetes/issues/141354
    reason: "last-peer-leaves: a pod that matches its own affinity is not woken when it becomes the first of its group."
  - {<<: *first, signature: "no-lost-wakeup: rejected by InterPodAffinity (pod affinity), then another pod's labels changed"}
  - {<<: *first, signature: "no-lost-wakeup: rejected by InterPodAffinity (pod affinity), then a node's labels changed"}
  - &repelled
    signature: "no-lost-wakeup: rejected by InterPodAffinity, then a node was added"
    reason: "repelled-ignores-nodes: the node hint looks only at the pod's own terms, not at those that repel it."
  - {<<: *repelled, signature: "no-lost-wakeup: rejected by InterPodAffinity (another pod's anti-affinity), then a node's labels changed"}
  - {<<: *repelled, signature: "no-lost-wakeup: rejected by InterPodAffinity, on an old view of the nodes"}
  - signature: "no-lost-wakeup: rejected by NodeVolumeLimits, then a node was added"
    reason: "volume-limits-ignore-nodes: only a CSINode's event wakes the pod, and it can come before the node is seen."
  - signature: "no-lost-wakeup: rejected by NodeVolumeLimits, then the CSINode was deleted"
    reason: "volume-limits-lifted: a node without a CSINode has no limits, but the plugin does not ask for a CSINode's deletion."
  - signature: "no-lost-wakeup: rejected by DynamicResources, then *"
    reason: "devices-unreserved: an allocation that is taken back before it is written changes no claim, so no event says so."
  - signature: "no-lost-wakeup: room is kept for a nominee that is being deleted"
    reason: "leaving-nominee: a nominated pod that a finalizer holds keeps its room."
  - signature: "no-lost-wakeup: rejected by *, then a pod was bound and deleted while the watch was broken"
    reason: "tombstone-without-node: a relist reports an assumed pod's deletion with its last known state, which has no node, so the hints skip it."
  - signature: "no-lost-wakeup: an assumed pod changed before it was bound"
    reason: "assumed-pod-changes: the bind of a pod that changed while it was assumed counts only as an addition."
  - signature: "no-lost-wakeup: an assumed pod was bound elsewhere"
    link: https://github.com/kubernetes/kubernetes/issues/134859
    reason: "assumed-pod-taken: another binder's bind frees the room where the pod was assumed, and no event says so."
  - signature: "no-lost-wakeup: a nominee left before its nomination was written"
    reason: "unwritten-nomination: a pending pod's deletion wakes others only if its status names a node, though the nominator runs ahead of that."
  - signature: "no-lost-wakeup: rejected by *, then a nominee was bound elsewhere"
    reason: "nominee-binds-elsewhere: the room that a nomination kept comes free at the bind, and no event says so."
  - signature: "no-lost-wakeup: rejected by NodeResourcesFit (resources), then another pod's requests changed"
    reason: "nominee-shrinks: a nominated pod that lowers its requests frees room, but only a pod with a node counts as scaled down."
  - signature: "no-lost-wakeup: rejected by PodTopologySpread (topology spread), then another pod began to terminate"
    reason: "spread-ignores-termination: a terminating pod stops counting, and no event says so."
  - signature: "no-lost-wakeup: rejected by PodTopologySpread (topology spread), then a node's labels changed"
    reason: "spread-ignores-node-affinity: the hint looks only at topology keys, though other labels decide which nodes count."

  # Fixed since.
  - signature: "no-lost-wakeup: rejected by InterPodAffinity (another pod's anti-affinity), then another pod was deleted"
    versions: "<1.36"
    link: https://github.com/kubernetes/kubernetes/issues/134393
    reason: "repeller-deleted: the hint for a deleted pod does not look at that pod's anti-affinity."
  - &terms
    signature: "no-lost-wakeup: rejected by InterPodAffinity *anti-affinity), then another pod was deleted"
    versions: "<1.37"
    link: https://github.com/kubernetes/kubernetes/pull/139161
    reason: "anti-affinity-all-terms: the hints ask whether a pod matches all anti-affinity terms, where one is enough to repel."
  - {<<: *terms, signature: "no-lost-wakeup: rejected by InterPodAffinity (its own anti-affinity), then another pod's labels changed"}
  - signature: "no-lost-wakeup: rejected by InterPodAffinity (its own anti-affinity), then another pod's labels changed"
    versions: ">=1.37"
    reason: "anti-affinity-other-term: the hint skips a relabelled pod that still matches any anti-affinity term, even one with a narrower topology."
  - signature: "no-lost-wakeup: rejected by InterPodAffinity *affinity), then the pod's labels changed"
    versions: "<1.36"
    link: https://github.com/kubernetes/kubernetes/pull/135394
    reason: "own-labels-ignored: the affinity hint skips every pod without a node, the waiting pod among them."
  - &nominees
    signature: "no-lost-wakeup: rejected by PodTopologySpread *, then a nomination ended"
    versions: "<1.36"
    reason: "hints-ignore-nominees: the hints skip every pod without a node, though the filters count nominated ones."
  - {<<: *nominees, signature: "no-lost-wakeup: rejected by InterPodAffinity *, then a nomination ended"}
  - signature: "no-lost-wakeup: rejected by DefaultPreemption, then *"
    versions: "<1.36"
    link: https://github.com/kubernetes/kubernetes/pull/135719
    reason: "waiting-victim-stranded: a victim that waits at Permit is rejected in the name of preemption, whose hint skips every event."
  - signature: "cache-matches-api: a nomination is only in the API"
    versions: "<1.36"
    reason: "nomination-not-cleared: failure handling makes its patch from the popped pod, which lacks the nomination that the binding cycle wrote."
  - signature: "no-data-race: scheduler.(*Scheduler).handleSchedulingFailure"
    versions: "<1.37"
    link: https://github.com/kubernetes/kubernetes/issues/139340
    reason: "read-after-requeue: a binding cycle's failure handling reads the queued pod after its requeue, while the next attempt's writes it."
  - {<<: *terms, signature: "no-lost-wakeup: rejected by InterPodAffinity *anti-affinity), then a nomination ended"}
  - &gauge
    signature: 'metrics-match: scheduler_pending_pods{queue="gated"} is too *'
    versions: "<1.36"
    link: https://github.com/kubernetes/kubernetes/pull/135368
    reason: "gated-gauge: the gauges do not follow a waiting pod that becomes gated, or ceases to be."
  - {<<: *gauge, signature: 'metrics-match: scheduler_pending_pods{queue="unschedulable"} is too *'}
  - signature: "no-crash: panic in *.(*Allocator).Allocate"
    versions: "<1.35.12 || >=1.36.0 <1.36.8"
    link: https://github.com/kubernetes/kubernetes/pull/141307
    reason: "device-count-overflow: the sum of a claim's device counts wraps around, and is used as the size of a slice."
  - signature: "cache-matches-api: a nomination to no node"
    versions: "<1.37.1"
    link: https://github.com/kubernetes/kubernetes/issues/138267
    reason: "empty-nomination: a cleared nomination is kept under the empty node name."

  # Pod groups, which are behind feature gates.
  - signature: "legal-placement: * anti-affinity, in a pod group"
    versions: ">=1.36 <1.37.1"
    link: https://github.com/kubernetes/kubernetes/issues/139028
    reason: "gang-anti-affinity: a member that is placed in the group's cycle is not listed among the pods that repel others."
  - &stays
    signature: "no-lost-wakeup: a pod group, still gated by SchedulingGates"
    versions: ">=1.37"
    reason: "group-stays-gated: deleting the member that gates a group does not run PreEnqueue for the others again."
  - {<<: *stays, signature: "no-lost-wakeup: a pod group, still gated by DynamicResources"}
  - signature: "no-deadlock: spinning in retries with no backoff, for a pod group"
    versions: ">=1.36 <1.37"
    reason: "group-retries-at-once: a member that does not fit always goes to the backoff queue, from which an idle scheduler pops it at once."
  - signature: "no-deadlock: spinning in retries with no backoff, for a pod group"
    versions: ">=1.37"
    reason: "placed-group-retries: a group whose member is rejected at Permit still counts as placed, and goes back to the active queue."

  # What else follows from relist-swaps-pods.
  - {<<: *relist, signature: "no-lost-pod: * [after a relist showed a new pod under an old name]"}
  - {<<: *relist, signature: "no-lost-wakeup: * [after a relist showed a new pod under an old name]"}
  - {<<: *relist, signature: "no-false-unschedulable: * [after a relist showed a new pod under an old name]"}
  - {<<: *relist, signature: "cache-matches-api: * [after a relist showed a new pod under an old name]"}
  - {<<: *relist, signature: "metrics-match: * [after a relist showed a new pod under an old name]"}
  - {<<: *relist, signature: "legal-placement: * [after a relist showed a new pod under an old name]"}
  - {<<: *relist, signature: "justified-eviction: * [after a relist showed a new pod under an old name]"}
