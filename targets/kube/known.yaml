# The known bugs of kube-scheduler. docs/known.md has the format, and docs/bugs.md each bug by its name.
# The first entry that matches names the bug, so those that need more come first.
version: 1
known:
  # Arithmetic and selectors.
  - &request-overflow
    name: request-overflow
    reason: "Quantities and their sums wrap around in an int64. From 1.38 on they are capped, so that two huge ones are equal."
    repros: [request-saturates]
    link: https://github.com/kubernetes/kubernetes/issues/128684
    needs: [huge amount]
    signatures:
      - "legal-placement: resources"
      - "legal-placement: room kept for a nominated pod"
      - "justified-eviction: not needed"
      - "justified-eviction: disruption budget"
      - "no-false-unschedulable: rejected by NodeResourcesFit"
      - "no-false-unschedulable: every attempt ends in an error"
      - "no-lost-wakeup: rejected by NodeResourcesFit"
      - "no-missed-preemption: nothing is evicted"
      - "no-unexplained-error: from NodeResourcesBalancedAllocation"
      - "no-unexplained-error: from NodeResourcesFit"
  - <<: *request-overflow
    signatures: &victims
      - "best-victims: a node that it cannot fit"
      - "best-victims: a nominee is not counted"
      - "best-victims: too few victims"
      - "best-victims: a victim that should be spared"
      - "best-victims: another node is better by broken budgets"
      - "best-victims: another node is better by the highest priority"
      - "best-victims: another node is better by the sum of priorities"
      - "best-victims: another node is better by the number of victims"
      - "best-victims: another node is better by the start time"
  - &spread-empty-selector
    name: spread-empty-selector
    reason: "An empty selector is counted as matching no pod."
    link: https://github.com/kubernetes/kubernetes/issues/141339
    needs: [empty selector]
    signatures:
      - "legal-placement: topology spread"
      - "no-false-unschedulable: rejected by PodTopologySpread"
      - "no-lost-wakeup: rejected by PodTopologySpread"
      - "what-if-is-true: PodTopologySpread refuses only with a nominee counted in"
      - "what-if-is-true: PodTopologySpread allows only with a nominee counted in"
      - "what-if-is-true: PodTopologySpread refuses only with a victim counted out"
      - "what-if-is-true: PodTopologySpread allows only with a victim counted out"
      - "best-node: PodTopologySpread ignores a preference"
      - "no-missed-preemption: nothing is evicted"
  - <<: *spread-empty-selector
    signatures: *victims
  - &budget-empty-selector
    name: budget-empty-selector
    reason: "Preemption takes an empty selector, or a pod without labels, to match nothing."
    repros: [budget-unlabelled-pod]
    link: https://github.com/kubernetes/kubernetes/pull/141785
    needs: [empty selector]
    signatures: ["justified-eviction: disruption budget"]
  - <<: *budget-empty-selector
    needs: [unlabelled Pod]
    signatures: ["justified-eviction: disruption budget"]
  - <<: *budget-empty-selector
    needs: [PodDisruptionBudget, empty selector or unlabelled Pod]
    signatures: *victims
  - &port-freed-twice
    name: port-freed-twice
    reason: "A node's ports are a set, so the first of two holders to leave frees the port."
    needs: [bind Pod or Pod.nodeName, delete Pod or preemption or update Pod or fail or Pod.annotations]
    signatures:
      - "legal-placement: host port"
      - "fresh-scheduler-agrees: only a fresh scheduler's NodePorts refuses"
  - <<: *port-freed-twice
    # A bind whose reply is lost also makes a second holder.
    needs: [Pod.ports, fail create pods/binding, delete Pod]
  - <<: *port-freed-twice
    # Counting a victim out does the same.
    needs: [Pod.ports, bind Pod or Pod.nodeName]
    signatures: ["what-if-is-true: NodePorts allows only with a victim counted out"]
  - <<: *port-freed-twice
    needs: [Pod.ports, bind Pod or Pod.nodeName]
    signatures: *victims
  - <<: *port-freed-twice
    # The arrival of a second holder, of lower priority, then makes a preemption look possible.
    needs: [Pod.ports, bind Pod or Pod.nodeName, preemption]
    signatures: ["no-lost-wakeup: rejected by NodePorts"]
  - &claim-namespace-ignored
    name: claim-namespace-ignored
    reason: "Counting a pod in or out compares the names of ReadWriteOncePod claims without their namespaces."
    needs: [Namespace, Pod.volumes]
    signatures:
      - "what-if-is-true: VolumeRestrictions refuses only with a nominee counted in"
      - "what-if-is-true: VolumeRestrictions allows only with a victim counted out"
  - &claim-freed-twice
    name: claim-freed-twice
    reason: "A ReadWriteOncePod claim counts once however many pods hold it, so counting one of two out frees it."
    needs: [Pod.volumes, bind Pod or Pod.nodeName]
    signatures: ["what-if-is-true: VolumeRestrictions allows only with a victim counted out"]
  - <<: *claim-freed-twice
    signatures: *victims
  - <<: *claim-freed-twice
    # A bind whose reply is lost also makes a second holder.
    needs: [Pod.volumes, fail create pods/binding]
  - <<: *claim-freed-twice
    # The first holder does not count while its node is gone.
    versions: "<1.37"
    needs: [Pod.volumes, recreate Node]
  - &claim-count-underflow
    name: claim-count-underflow
    reason: "A deleted node's pods leave their claims' counts. They leave again when they go, and do not come back with the node."
    versions: ">=1.37"
    needs: [delete Node or recreate Node]
    signatures:
      - "legal-placement: a claim for one pod"
      - "fresh-scheduler-agrees: only a fresh scheduler's VolumeRestrictions refuses"
      - "what-if-is-true: VolumeRestrictions allows only with a victim counted out"
  - <<: *claim-count-underflow
    # So does a pod whose node never came.
    needs: [Pod.volumes, bind Pod or Pod.nodeName]
    signatures: ["legal-placement: a claim for one pod", "fresh-scheduler-agrees: only a fresh scheduler's VolumeRestrictions refuses"]
  - &taint-rule-races-slice
    name: taint-rule-races-slice
    reason: "A taint rule's handler reads a slice's new devices, and indexes the old ones by their number."
    needs: [DeviceTaintRule, update ResourceSlice or recreate ResourceSlice]
    signatures: ["no-crash: panic in tracker.(*Tracker).syncSlice"]
  - name: device-count-overflow
    reason: "The sum of a claim's device counts wraps around, and is used as the size of a slice."
    link: https://github.com/kubernetes/kubernetes/pull/141307
    versions: "<1.35.12 || >=1.36.0 <1.36.8"
    needs: [huge amount]
    signatures:
      - "no-crash: panic in stable.(*Allocator).Allocate"
      - "no-crash: panic in incubating.(*Allocator).Allocate"
      - "no-crash: panic in experimental.(*Allocator).Allocate"

  # Errors, and what preemption and nominations count.
  - &postfilter-without-state
    name: postfilter-without-state
    reason: "The device plugin's PostFilter reads a state that its PreFilter never got to write."
    signatures: ["no-unexplained-error: from DynamicResources in PostFilter, after a refusal in PreFilter"]
  - <<: *postfilter-without-state
    # So does its PostFilter for groups.
    needs: [Pod.schedulingGroup]
    signatures: ["no-unexplained-error: from DynamicResources"]
  - <<: *postfilter-without-state
    # A member's status no longer says whose error it was, so this covers any error of a group's cycle.
    versions: ">=1.38"
    needs: [Pod.schedulingGroup]
    signatures: ["no-unexplained-error: from the scheduler itself"]
  - &one-node-fails-all
    name: one-node-fails-all
    reason: "For a claim on all of a node's devices, a broken constraint or an incomplete pool is an error, which ends the attempt though another node fits."
    needs: [ResourceClaim.constraints, ResourceClaim.allocationMode]
    signatures: ["no-false-unschedulable: every attempt ends in an error", "no-missed-preemption: nothing is evicted"]
  - <<: *one-node-fails-all
    needs: [ResourceClaim.allocationMode or ResourceClaimTemplate.allocationMode, second Node]
  - &empty-extended-claim
    name: empty-extended-claim
    reason: "A pod with a claim of its own, and an extended resource that its node supplies without devices, gets an empty second claim, on which PreBind always fails."
    needs: [DeviceClass.extendedResourceName, Pod.resourceClaims]
    signatures: ["no-unexplained-error: from DynamicResources", "no-false-unschedulable: every attempt ends in an error"]
  - name: affinity-skips-nominees
    reason: "PreFilter skips the plugin if no bound pod repels this one, so a nominee's anti-affinity is never asked."
    needs: [Pod.podAntiAffinity]
    signatures:
      - "what-if-is-true: InterPodAffinity is skipped, though a nominee would make it refuse"
      - "best-victims: a nominee is not counted"
  - name: claim-skips-nominees
    reason: "PreFilter skips the plugin if no bound pod has the ReadWriteOncePod claim, so a nominee's use of it is never asked."
    needs: [Pod.volumes]
    signatures:
      - "what-if-is-true: VolumeRestrictions is skipped, though a nominee would make it refuse"
      - "best-victims: a nominee is not counted"
  - &spread-discounts-terminating
    name: spread-discounts-terminating
    reason: "Counting a terminating victim out lowers a count that it was never in."
    needs: [terminate Pod or Pod.finalizers]
    signatures: ["what-if-is-true: PodTopologySpread allows only with a victim counted out"]
  - <<: *spread-discounts-terminating
    needs: [Pod.topologySpreadConstraints, terminate Pod or Pod.finalizers]
    signatures: *victims
  - <<: *spread-discounts-terminating
    # The victim of an earlier preemptor is terminating too.
    needs: [Pod.topologySpreadConstraints, preemption, grace period]
    signatures: *victims
  - &preempts-twice
    name: preempts-twice
    reason: "A preemptor whose nomination moves wakes itself, and then looks for terminating victims on the old node, which its status still names."
    needs: [preemption, restart]
    signatures: ["justified-eviction: not needed, after its own evictions"]
  - <<: *preempts-twice
    # So does one that is updated before its nomination is written.
    needs: [preemption, update Pod, pause]
  - name: budget-spent-twice
    reason: "Preemption goes by a budget's status alone, which does not yet show the scheduler's last eviction."
    link: https://github.com/kubernetes/kubernetes/issues/91492
    needs: [PodDisruptionBudget, lag poddisruptionbudgets or break poddisruptionbudgets or pause]
    signature: "justified-eviction: disruption budget"
  - &shared-allocation-rewritten
    name: shared-allocation-rewritten
    reason: "A member of a group that shares a pending allocation writes it again after a conflict, though the claim has been freed and its device given out since."
    needs: [Pod.schedulingGroup, delete Pod]
    signatures: ["legal-placement: a device given out twice, though no binding had failed"]
  - &device-twice-after-lost-reply
    name: device-twice-after-lost-reply
    reason: "When the write of an allocation fails, its devices count as free at once, though it may have taken effect."
    needs: [fail update resourceclaims/status]
    signatures: ["legal-placement: a device given out twice"]
  - <<: *device-twice-after-lost-reply
    # When the second holder's claim is deleted, the device looks free for good.
    needs: [fail update resourceclaims/status, Pod.resourceClaims]
    signatures: ["fresh-scheduler-agrees: only a fresh scheduler's DynamicResources refuses"]
  - &attached-volume-counted-twice
    name: attached-volume-counted-twice
    reason: "A volume that is still attached to the node counts there, and again as new for the pod that wants it."
    needs: [VolumeAttachment]
    signatures: ["no-false-unschedulable: rejected by NodeVolumeLimits", "no-missed-preemption: nothing is evicted"]
  - &unreserve-forgets-allocation
    name: unreserve-forgets-allocation
    reason: "Unreserve puts back the copy of a claim from before its allocation was written, so its devices look free."
    needs: [fail update resourceclaims or fail create resourceclaims or fail patch pods/status or DeviceClass.extendedResourceName or ResourceSlice.bindingConditions or delete ResourceClaim or Pod.annotations]
    signatures: ["legal-placement: a device given out twice"]
  - <<: *unreserve-forgets-allocation
    # That copy also makes each later write a conflict, and needs a device that may have gone.
    needs: [recreate ResourceClaim or DeviceClass.extendedResourceName]
    signatures:
      - "no-unexplained-error: from DynamicResources"
      - "no-unexplained-error: from DynamicResources in PostFilter"
      - "no-false-unschedulable: every attempt ends in an error"
  - <<: *unreserve-forgets-allocation
    needs: [fail patch resourceclaims/status]
    signatures:
      - "fresh-scheduler-agrees: only the running scheduler's DynamicResources refuses"
      - "no-false-unschedulable: rejected by DynamicResources"
  - <<: *unreserve-forgets-allocation
    needs: [recreate ResourceClaim, delete ResourceSlice]
    signatures:
      - "fresh-scheduler-agrees: only the running scheduler's DynamicResources refuses"
      - "no-false-unschedulable: rejected by DynamicResources"
  - <<: *unreserve-forgets-allocation
    # A preemption cancels PreBind, and its preemptor is tried before the failure is handled.
    needs: [preemption, DeviceClass.extendedResourceName or ResourceSlice.bindingConditions or Pod.annotations]
    signatures: ["legal-placement: a device given out twice, though no binding had failed"]
  - &volume-claim-read-by-name
    name: volume-claim-read-by-name
    reason: "PreBind waits until the claim of that name is bound, but does not ask whether it is bound to the volume that was chosen."
    link: https://github.com/kubernetes/kubernetes/pull/67556
    needs: [PersistentVolume, recreate PersistentVolumeClaim, Pod.annotations]
    signatures: ["legal-placement: a volume's node affinity"]
  - &volume-bound-meanwhile
    name: volume-bound-meanwhile
    repros: [volume-bound-during-assume]
    reason: "Reserve finds a claim bound that the filters saw unbound, and skips the check that the node can reach its volume."
    needs: [Pod.volumes, pause, second Node or PersistentVolume]
    signatures: ["legal-placement: a volume's node affinity"]
  - &claim-provisioned-twice
    name: claim-provisioned-twice
    reason: "PreBind writes a claim once for each volume that names it, and conflicts with itself."
    needs: [Pod.volumes]
    signatures: ["no-unexplained-error: from VolumeBinding, for a pod that names a claim twice"]
  - &claim-allocated-twice
    name: claim-allocated-twice
    reason: "PreBind writes a device claim once for each time that the pod names it, and conflicts with itself."
    needs: [Pod.resourceClaims]
    signatures: ["no-unexplained-error: from DynamicResources, for a pod that names a claim twice"]
  - &static-volume-skips-limit
    name: static-volume-skips-limit
    reason: "An unbound claim counts against the limit of its class's provisioner, and not against that of the volume's driver."
    needs: [PersistentVolume, StorageClass.volumeBindingMode]
    signatures: ["legal-placement: an attach limit"]
  - name: image-state-stale
    reason: "A node keeps the count of an image's nodes from its own last change, and the size from the first node that had it."
    link: https://github.com/kubernetes/kubernetes/issues/116673
    needs: [Node.images]
    signature: "fresh-scheduler-agrees: the scores of ImageLocality differ"

  # One object is taken for another.
  - &pending-allocation-by-name
    name: pending-allocation-by-name
    reason: "While PreBind waits for a device it reads its claim by name, so Unreserve drops another's pending allocation, and the device stays taken."
    needs: [ResourceSlice.bindingConditions, recreate ResourceClaim]
    signatures:
      - "fresh-scheduler-agrees: only the running scheduler's DynamicResources refuses"
      - "no-false-unschedulable: rejected by DynamicResources"
  - <<: *pending-allocation-by-name
    # It also does so after a conflict.
    needs: [fail or lag or pause or break, recreate ResourceClaim]
  - <<: *pending-allocation-by-name
    # PreBind also waits for a claim that it has made.
    needs: [DeviceClass.extendedResourceName or Pod.deviceclass.resource.kubernetes.io/gpu, recreate ResourceClaim]
  - &claim-read-by-name
    name: claim-read-by-name
    reason: "After a conflict, PreBind writes its allocation to whichever claim has the name by then."
    needs: [recreate ResourceClaim]
    signatures: ["legal-placement: devices that do not suit their claim"]
  - <<: *claim-read-by-name
    # The old claim's deletion, seen late, then frees the devices.
    needs: [recreate ResourceClaim, lag resourceclaims]
    signatures: ["legal-placement: a device given out twice, though no binding had failed"]
  - &relist-swaps-pods
    name: relist-swaps-pods
    reason: "A relist reports a recreated pod as an update of the old one."
    link: https://github.com/kubernetes/kubernetes/issues/141255
    versions: "<1.37.3"
    needs: [break pods or fail watch pods, recreate Pod]
    signatures:
      - "no-crash: exit in cache.(*cacheImpl).UpdatePod"
      - "no-crash: exit in cache.(*cacheImpl).RemovePod"
      - "no-crash: panic in queue.(*PriorityQueue).runPreEnqueuePlugin"
      - "no-lost-wakeup: rejected by NodeUnschedulable"
      - "no-lost-wakeup: rejected by TaintToleration"
      - "no-lost-wakeup: rejected by NodeAffinity"
      - "no-lost-wakeup: rejected by VolumeBinding"
      - "no-lost-wakeup: rejected by VolumeZone"
      - "no-lost-wakeup: rejected by DynamicResources"
      - "no-lost-wakeup: rejected by SchedshakeProbe"
      - "no-lost-wakeup: rejected by GangScheduling"
      - "no-lost-wakeup: rejected by no plugin"
      - "no-lost-wakeup: still gated by GangScheduling"
      - "gang-atomicity: a pod group below its minimum"
      - "gang-atomicity: a pod group that does not exist"
      - "no-crash: panic in queue.podGroupKeyForPod"
      - "legal-placement: cordon"
      - "legal-placement: taint"
      - "legal-placement: node affinity"
      - "legal-placement: a claim for one pod"
      - "no-lost-wakeup: still gated by DynamicResources"
      - "no-false-unschedulable: every attempt ends in an error"
      - "no-lost-pod: a pending pod is in no queue"
      - "no-lost-pod: a deleted pod stays queued"
      - "no-lost-pod: a bound pod stays queued"
      - "no-lost-pod: a deleted pod stays in flight"
      - "no-lost-pod: a pod stays in flight"
      - "no-lost-pod: a pod is queued twice"
      - "no-missed-preemption: nothing is evicted"
      - "cache-matches-api: a bound pod is missing"
      - "cache-matches-api: a deleted pod keeps its room"
      - "cache-matches-api: a pod stays assumed"
      - "cache-matches-api: a pod is stale"
      - "cache-matches-api: a pod is on the wrong node"
      - "cache-matches-api: a nomination outlives its pod"
      - "cache-matches-api: a nomination is not in the API"
      - "cache-matches-api: a nomination is only in the API"
      - "no-lost-wakeup: the queue missed an update of the pod"
      - "no-false-unschedulable: the queue missed an update of the pod"
      - "no-lost-wakeup: still gated by SchedulingGates"
      - "no-lost-wakeup: still gated by DefaultPreemption"
      - "legal-placement: host port"
      - "no-false-unschedulable: rejected by NodeUnschedulable"
      - "no-false-unschedulable: rejected by TaintToleration"
      - "no-false-unschedulable: rejected by NodeAffinity"
      - "no-false-unschedulable: rejected by NodePorts"
      - "no-false-unschedulable: rejected by NodeResourcesFit"
      - "no-false-unschedulable: rejected by PodTopologySpread"
      - "no-false-unschedulable: rejected by InterPodAffinity"
      - 'metrics-match: scheduler_pending_pods{queue="unschedulable"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="unschedulable"} is too low'
      - 'metrics-match: scheduler_pending_pods{queue="gated"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="gated"} is too low'
      - 'metrics-match: scheduler_pending_pods{queue="active"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="active"} is too low'
      - 'metrics-match: scheduler_pending_pods{queue="backoff"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="backoff"} is too low'
  - <<: *relist-swaps-pods
    signatures: ["fresh-scheduler-agrees: only a fresh scheduler's GangScheduling refuses"]
  - <<: *relist-swaps-pods
    signatures: &byPods
      - "no-lost-wakeup: rejected by NodePorts"
      - "no-lost-wakeup: rejected by NodeResourcesFit"
      - "no-lost-wakeup: rejected by PodTopologySpread"
      - "no-lost-wakeup: rejected by InterPodAffinity"
      - "no-lost-wakeup: rejected by VolumeRestrictions"
      - "no-lost-wakeup: rejected by NodeVolumeLimits"
  - <<: *relist-swaps-pods
    signatures: &placements
      - "legal-placement: resources"
      - "legal-placement: room kept for a nominated pod"
      - "legal-placement: pod affinity"
      - "legal-placement: its own anti-affinity"
      - "legal-placement: another pod's anti-affinity"
      - "legal-placement: topology spread"
  - <<: *relist-swaps-pods
    signatures: &evictions
      - "justified-eviction: not needed"
      - "justified-eviction: priority"
      - "justified-eviction: preemption policy"
      - "justified-eviction: disruption budget"
  - name: in-flight-by-name
    reason: "Failure handling finishes the new pod's UID, so the old one stays in flight."
    link: https://github.com/kubernetes/kubernetes/issues/138316
    versions: "<1.36.1"
    needs: [recreate Pod]
    signatures: ["no-lost-pod: a deleted pod stays in flight", "truthful-status: a pod that was never tried is marked"]
  - name: victim-deleted-by-name
    reason: "The deletion of a victim has no UID precondition."
    needs: [recreate Pod]
    signature: "justified-eviction: a new pod under the victim's name"
  - name: preemptor-read-by-name
    reason: "Preemption reads the newest pod of that name, with the old pod's cycle state."
    needs: [recreate Pod, pause]
    signatures: *evictions
  - &status-after-bind
    name: status-after-bind
    reason: "The patch that reports a failure has no precondition."
    link: https://github.com/kubernetes/kubernetes/issues/139417
    needs: [fail create pods/binding or bind Pod or restart or pause or lag or break]
    signatures: ["truthful-status: a bound pod is marked unscheduled"]
  - <<: *status-after-bind
    # So does its retry.
    needs: [fail patch pods/status]
  - <<: *status-after-bind
    # It also reaches a new pod of that name.
    needs: [recreate Pod]
    signatures: ["truthful-status: a bound pod is marked unscheduled"]
  - <<: *status-after-bind
    needs: [recreate Pod, pause or lag or break or fail or Pod.annotations]
    signatures: ["truthful-status: a pod that was never tried is marked"]
  - <<: *status-after-bind
    # So does the nomination that the old pod's binding cycle writes.
    needs: [recreate Pod, pause, Pod.annotations or Pod.volumes or Pod.resourceClaims]
    signatures: ["cache-matches-api: a nomination is only in the API"]
  - name: claim-moved
    reason: "After a conflict, PreBind reserves the newest version of a shared claim, which may be allocated on another node by then."
    repros: [claim-moved-again]
    needs: [second Node, fail or Pod.annotations or pause or lag or break]
    signature: "legal-placement: devices on another node"

  # Failure handling reads the pod, and requeues it later.
  - &stale-requeue
    name: stale-requeue
    reason: "An update between failure handling's read and its requeue is lost."
    link: https://github.com/kubernetes/kubernetes/issues/141645
    needs: [update Pod, pause]
    signatures:
      - "no-lost-wakeup: the queue missed an update of the pod"
      - "no-false-unschedulable: the queue missed an update of the pod"
  - <<: *stale-requeue
    # The probe's wait at Permit can end in the instant of the update.
    needs: [update Pod, Pod.annotations]
  - <<: *stale-requeue
    signatures: *placements
  - <<: *stale-requeue
    signatures: *evictions
  - &requeue-after-departure
    name: requeue-after-departure
    reason: "A pod that is deleted or bound after failure handling's read is queued again."
    link: https://github.com/koordinator-sh/koordinator/issues/3185
    needs: [pause, delete Pod or bind Pod or preemption or fail create pods/binding]
    signatures:
      - "no-lost-pod: a deleted pod stays queued"
      - "no-lost-pod: a bound pod stays queued"
      - "cache-matches-api: a nomination outlives its pod"
  - <<: *requeue-after-departure
    # Its queue entry and its nomination go by name, so they also pass to a new pod of that name.
    needs: [pause, recreate Pod]
    signatures:
      - "no-lost-pod: a pending pod is in no queue"
      - "cache-matches-api: a nomination is not in the API"
      - 'metrics-match: scheduler_pending_pods{queue="unschedulable"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="unschedulable"} is too low'
      - 'metrics-match: scheduler_pending_pods{queue="gated"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="gated"} is too low'
      - 'metrics-match: scheduler_pending_pods{queue="active"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="active"} is too low'
      - 'metrics-match: scheduler_pending_pods{queue="backoff"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="backoff"} is too low'
  - name: requeue-before-done
    reason: "A pod rejected at Permit is requeued while still in flight, and a pop in between drops it."
    link: https://github.com/kubernetes/kubernetes/issues/139186
    needs: [pause, fail or Pod.annotations]
    signature: "no-lost-pod: a pending pod is in no queue"

  # Data races.
  - name: rejected-twice
    reason: "Rejecting a pod at Permit marks it as done under a read lock, so a timeout races with a deletion."
    signature: "no-data-race: runtime.(*waitingPod).stopWithStatus"
  - name: read-after-requeue
    reason: "A binding cycle's failure handling reads the queued pod after its requeue, while the next attempt's writes it."
    link: https://github.com/kubernetes/kubernetes/issues/139340
    versions: "<1.37"
    signature: "no-data-race: scheduler.(*Scheduler).handleSchedulingFailure"

  # Pod groups, which are behind feature gates.
  - name: gang-anti-affinity
    reason: "A member that is placed in the group's cycle is not listed among the pods that repel others."
    link: https://github.com/kubernetes/kubernetes/issues/139028
    versions: ">=1.36 <1.37.1"
    needs: [Pod.schedulingGroup or Pod.workloadRef]
    signatures:
      - "legal-placement: its own anti-affinity"
      - "legal-placement: another pod's anti-affinity"
  - name: group-stays-gated
    reason: "Deleting the member that gates a group does not run PreEnqueue for the others again."
    versions: ">=1.37"
    needs: [Pod.schedulingGroup or Pod.workloadRef, delete Pod]
    signatures:
      - "no-lost-wakeup: still gated by SchedulingGates"
      - "no-lost-wakeup: still gated by DynamicResources"
  - &group-spares-repeller
    name: group-spares-repeller
    reason: "A group's preemption runs PreFilter with every victim counted out, so the affinity filter is skipped, and the pod that repels a member is always spared."
    needs: [Pod.schedulingGroup, Pod.podAntiAffinity]
    signatures: ["no-missed-preemption: nothing is evicted"]
  - name: gang-waits-on-dead-node
    reason: "A group does not preempt while a victim terminates on a member's nominated node, though that node can no longer take it."
    link: https://github.com/kubernetes/kubernetes/issues/139089
    versions: ">=1.37"
    needs: [Pod.schedulingGroup or Pod.workloadRef, terminate Pod]
    signature: "no-missed-preemption: it waits on a node that cannot take it"
  - name: group-retries-at-once
    reason: "A member that does not fit always goes to the backoff queue, from which an idle scheduler pops it at once."
    versions: ">=1.36 <1.37"
    needs: [Pod.schedulingGroup or Pod.workloadRef]
    signature: "no-deadlock: spinning in retries with no backoff"
  - &placed-group-retries
    name: placed-group-retries
    reason: "A group whose member is rejected at Permit still counts as placed, and goes back to the active queue."
    versions: ">=1.37"
    needs: [Pod.schedulingGroup or Pod.workloadRef]
    signatures: ["no-deadlock: spinning in retries with no backoff"]
  - <<: *placed-group-retries
    # A member that has lost a race for a shared claim retries before the winner's write can be seen.
    needs: [Pod.schedulingGroup, Pod.volumes]
    signatures: ["no-unexplained-error: from VolumeBinding"]

  # Room comes free, and no event says so.
  - &gated-preemptor
    name: gated-preemptor
    reason: "The victim's deletion is seen while the preemptor is still gated."
    link: https://github.com/kubernetes/kubernetes/issues/141694
    needs: [preemption, pause or lag or break or Pod.annotations or Pod.volumes or DeviceClass or fail]
    signature: "no-lost-wakeup: still gated by DefaultPreemption"
  - <<: *gated-preemptor
    # Pods that one event wakes may preempt each other, and a victim that is not bound yet goes at once.
    needs: [preemption, delete Pod or update Pod requests]
  - <<: *gated-preemptor
    # So does a victim without a grace period.
    needs: [preemption, Pod.terminationGracePeriodSeconds]
  - name: preemptor-spins
    reason: "A preemptor that cancels a victim's PreBind is activated at once, and cancels it again with no backoff until the victim has left."
    versions: ">=1.37"
    needs: [preemption, Pod.volumes, Pod.annotations or pause]
    signature: "no-deadlock: spinning in retries with no backoff"
  - &blocker-not-recorded
    name: blocker-not-recorded
    reason: "Only the first filter to refuse a node can wake the pod, though another may be the one that preemption failed on."
    signatures: ["no-lost-wakeup: what blocked its preemption is not among its rejectors"]
  - <<: *blocker-not-recorded
    # The blocker is a volume that has just been provisioned, and is not seen yet.
    needs: [preemption, Pod.ephemeral]
    signatures: ["no-lost-wakeup: rejected by VolumeRestrictions"]
  - <<: *blocker-not-recorded
    # The blocker is a feature that the node had not declared, which the rules do not model.
    needs: [preemption, Pod.restartPolicyRules, update Node]
    signatures: ["no-lost-wakeup: a preemption has become possible"]
  - name: ineligible-not-woken
    reason: "A pod may not preempt while a victim terminates on its nominated node, and that victim's end need not wake it."
    signature: "no-lost-wakeup: the termination that held up its preemption has ended"
  - &leaving-nominee
    name: leaving-nominee
    reason: "A nominated pod that a finalizer holds keeps its room."
    needs: [Pod.finalizers, delete Pod, preemption or nominate Pod or fail or Pod.annotations]
    signatures: *byPods
  - <<: *leaving-nominee
    # The binding of volumes nominates a pod too.
    needs: [Pod.finalizers, delete Pod, Pod.volumes]
  - <<: *leaving-nominee
    signatures: ["no-false-unschedulable: rejected by PodTopologySpread"]
  - name: tombstone-without-node
    reason: "A relist reports an assumed pod's deletion with its last known state, which has no node, so the hints skip it."
    needs: [break pods or fail watch pods, delete Pod or preemption]
    signatures: *byPods
  - &assumed-pod-taken
    name: assumed-pod-taken
    reason: "Another binder's bind frees the room where the pod was assumed or nominated, and no event says so."
    repros: [nominee-binds-elsewhere]
    link: https://github.com/kubernetes/kubernetes/issues/134859
    needs: [bind Pod, second Node, pause or lag or break or Pod.annotations or Pod.volumes or DeviceClass]
    signatures: *byPods
  - <<: *assumed-pod-taken
    # A pod whose PreBind fails may stay nominated.
    versions: ">=1.38"
    needs: [second Node, Pod.annotations]
  - &nominee-relabelled
    name: nominee-relabelled
    reason: "A nominee's labels count in the filters, but only the update of a pod with a node wakes others."
    needs: [nominate Pod, update Pod labels]
    signatures: ["no-lost-wakeup: rejected by InterPodAffinity"]
  - name: nominee-shrinks
    reason: "A nominated pod that lowers its requests frees room, but only a pod with a node counts as scaled down."
    needs: [update Pod requests, preemption or nominate Pod or fail create pods/binding]
    signature: "no-lost-wakeup: rejected by NodeResourcesFit"
  - name: assumed-pod-changes
    reason: "The bind of a pod that changed while it was assumed counts only as an addition."
    needs: [update Pod, pause or lag or break or fail or Pod.annotations or Pod.volumes or DeviceClass]
    signatures: *byPods
  - name: unwritten-nomination
    reason: "A pending pod's deletion wakes others only if its status names a node, though the nominator runs ahead of that."
    needs: [preemption, delete Pod, pause or lag or break or fail]
    signatures: *byPods
  - <<: *assumed-pod-taken
    # The scheduler's own bind of a nominee does the same.
    needs: [second Node, preemption or nominate Pod or fail create pods/binding]
    signatures: *byPods
  - <<: *assumed-pod-taken
    # A failed binding cycle leaves its nomination.
    versions: "<1.36"
    needs: [second Node, Pod.annotations]
    signatures: ["no-lost-wakeup: rejected by NodeResourcesFit"]
  - &capacity-counted-twice
    name: capacity-counted-twice
    repros: [capacity-of-parts-counted-twice]
    reason: "A share of a device counts twice between its write and the end of PreBind, and no event follows that end."
    needs: [ResourceSlice.allowMultipleAllocations]
    signatures: ["no-lost-wakeup: rejected by DynamicResources"]
  - &devices-unreserved
    name: devices-unreserved
    reason: "An allocation that is taken back before it is written changes no claim, so no event says so."
    needs: [fail or Pod.annotations]
    signature: "no-lost-wakeup: rejected by DynamicResources"
  - <<: *devices-unreserved
    # The binding also ends if its pod is deleted while it waits for a volume.
    versions: "<1.37"
    needs: [Pod.resourceClaims, Pod.volumes, delete Pod]
  - <<: *devices-unreserved
    # The claim's last event can also come before its pending allocation is dropped.
    needs: [delete Pod or delete ResourceClaim, pause]
  - <<: *devices-unreserved
    # A preemption also ends a binding.
    needs: [Pod.resourceClaims, pause, preemption]
  - <<: *devices-unreserved
    # PreBind keeps it while it waits for a claim that has gone with its pod.
    needs: [delete Pod or delete ResourceClaim or preemption, DeviceClass.extendedResourceName or Pod.deviceclass.resource.kubernetes.io/gpu or ResourceSlice.bindingConditions]
  - name: volumes-unreserved
    reason: "A claim's node or volume that is taken back before it is written changes no object, so no event says so."
    needs: [fail or Pod.annotations]
    signature: "no-lost-wakeup: rejected by VolumeBinding"

  # Hints that skip an event.
  - name: affinity-namespace-selector
    reason: "The hints ignore namespace selectors, and no event follows a namespace's labels."
    link: https://github.com/kubernetes/kubernetes/issues/141953
    needs: [Pod.namespaceSelector]
    signatures: ["no-lost-wakeup: rejected by InterPodAffinity", "no-lost-wakeup: a preemption has become possible"]
  - &last-peer-leaves
    name: last-peer-leaves
    reason: "A pod that matches its own affinity is not woken when it becomes the first of its group."
    link: https://github.com/kubernetes/kubernetes/issues/141354
    needs: [Pod.podAffinity, second Node, delete Pod or update Pod labels or update Node labels or delete Node or preemption]
    signature: "no-lost-wakeup: rejected by InterPodAffinity"
  - <<: *last-peer-leaves
    # An assumed pod leaves when its binding fails.
    needs: [Pod.podAffinity, second Node, fail or Pod.annotations]
  - name: anti-affinity-other-term
    reason: "The hint skips a relabelled pod that still matches any anti-affinity term, even one with a narrower topology."
    versions: ">=1.37"
    needs: [Pod.podAntiAffinity, update Pod labels, second term]
    signature: "no-lost-wakeup: rejected by InterPodAffinity"
  - name: repeller-deleted
    reason: "The hint for a deleted pod does not look at that pod's anti-affinity."
    link: https://github.com/kubernetes/kubernetes/issues/134393
    versions: "<1.36"
    needs: [Pod.podAntiAffinity, delete Pod or delete Node or preemption or fail or Pod.annotations]
    signature: "no-lost-wakeup: rejected by InterPodAffinity"
  - name: repelled-ignores-nodes
    reason: "The node hint looks only at the pod's own terms, not at those that repel it."
    repros: [repelled-ignores-labels]
    needs: [Pod.podAntiAffinity, add Node or recreate Node or update Node labels or pause or lag nodes or break nodes]
    signature: "no-lost-wakeup: rejected by InterPodAffinity"
  - name: slice-deletion-ignored
    reason: "A claim for all devices can be met once a slice with a taken one goes, but the plugin does not ask for a slice's deletion."
    needs: [delete ResourceSlice]
    signature: "no-lost-wakeup: rejected by DynamicResources"
  - &attachment-hint-skips-ephemeral
    name: attachment-hint-skips-ephemeral
    reason: "The hint for a deleted attachment skips a pod whose volumes are all ephemeral."
    needs: [delete VolumeAttachment, Pod.ephemeral]
    signatures: ["no-lost-wakeup: rejected by NodeVolumeLimits"]
  - &driver-deletion-ignored
    name: driver-deletion-ignored
    reason: "Without its CSIDriver a driver's capacity is not checked, but the plugin does not ask for that deletion."
    needs: [delete CSIDriver]
    signatures: ["no-lost-wakeup: rejected by VolumeBinding"]
  - &claim-swap-ignored
    name: claim-swap-ignored
    reason: "A relist reports a recreated claim as an update, but the plugin for ReadWriteOncePod asks only for new claims."
    needs: [break persistentvolumeclaims or fail watch persistentvolumeclaims, recreate PersistentVolumeClaim]
    signatures: ["no-lost-wakeup: rejected by VolumeRestrictions"]
  - name: device-claim-swap-ignored
    reason: "A relist reports a recreated device claim as an update, whose hint compares only the status."
    needs: [break resourceclaims or fail watch resourceclaims, recreate ResourceClaim]
    signature: "no-lost-wakeup: rejected by DynamicResources"
  - &disk-hint-skips-namespace
    name: disk-hint-skips-namespace
    reason: "The hint for a deleted pod skips those of other namespaces, though a disk conflict crosses them."
    needs: [Namespace, Pod.volumes, delete Pod]
    signatures: ["no-lost-wakeup: rejected by VolumeRestrictions"]
  - &limits-ignore-claim-binding
    name: limits-ignore-claim-binding
    reason: "An unbound claim stops counting against a node's limit when its class goes or it is bound to another driver's volume, but the plugin asks for neither event."
    needs: [delete StorageClass]
    signatures: ["no-lost-wakeup: rejected by NodeVolumeLimits"]
  - &class-swap-ignored
    name: class-swap-ignored
    reason: "A relist reports a recreated storage class as an update, whose hint looks only at the allowed topologies."
    needs: [break storageclasses or fail watch storageclasses, recreate StorageClass]
    signatures: ["no-lost-wakeup: rejected by VolumeBinding"]
  - &driver-hint-skips-claims
    name: driver-hint-skips-claims
    reason: "The hint for a driver that stops reporting its capacity looks only at inline volumes, though capacity holds back claims."
    needs: [update CSIDriver]
    signatures: ["no-lost-wakeup: rejected by VolumeBinding"]
  - &volume-sharer-arrives
    name: volume-sharer-arrives
    reason: "A volume that another pod has on the node counts for nothing more, but the plugin does not ask for that pod's arrival."
    needs: [Pod.nodeName or bind Pod]
    signatures: ["no-lost-wakeup: rejected by NodeVolumeLimits"]
  - &driver-limit-dropped
    name: driver-limit-dropped
    reason: "The hint for a CSINode takes a limit that goes away for a limit of 0."
    needs: [update CSINode]
    signatures: ["no-lost-wakeup: rejected by NodeVolumeLimits"]
  - &limits-ignore-claim-deletion
    name: limits-ignore-claim-deletion
    reason: "A deleted claim stops counting against a node's limit, but the plugin does not ask for that deletion."
    needs: [delete PersistentVolumeClaim]
    signatures: ["no-lost-wakeup: rejected by NodeVolumeLimits"]
  - name: limits-ignore-volume-deletion
    reason: "An attachment stops counting against a node's limit when its volume is deleted, but the plugin does not ask for that deletion."
    needs: [VolumeAttachment, delete PersistentVolume]
    signature: "no-lost-wakeup: rejected by NodeVolumeLimits"
  - name: migration-lifted
    reason: "Without a CSINode an in-tree volume keeps its own topology, but the plugin that binds volumes does not ask for a CSINode's deletion."
    needs: [delete CSINode]
    signature: "no-lost-wakeup: rejected by VolumeBinding"
  - name: volume-limits-lifted
    reason: "A node without a CSINode has no limits, but the plugin does not ask for a CSINode's deletion."
    needs: [delete CSINode]
    signature: "no-lost-wakeup: rejected by NodeVolumeLimits"
  - name: volume-limits-ignore-nodes
    reason: "Only a CSINode's event wakes the pod, and it can come before the node is seen."
    needs: [add Node or recreate Node or pause or lag nodes or break nodes]
    signature: "no-lost-wakeup: rejected by NodeVolumeLimits"
  - name: spread-ignores-termination
    reason: "A terminating pod stops counting, and no event says so."
    needs: [terminate Pod or Pod.finalizers]
    signature: "no-lost-wakeup: rejected by PodTopologySpread"
  - name: spread-own-label-keys
    reason: "The hint tests a pod's old labels against the selector that matchLabelKeys makes from its new ones."
    needs: [Pod.matchLabelKeys, update Pod labels]
    signature: "no-lost-wakeup: rejected by PodTopologySpread"
  - name: spread-ignores-node-affinity
    reason: "The hint looks only at topology keys, though other labels decide which nodes count."
    needs: [update Node labels, Pod.nodeSelector or Pod.nodeAffinity]
    signature: "no-lost-wakeup: rejected by PodTopologySpread"

  # Fixed since.
  - name: own-labels-ignored
    reason: "The affinity hint skips every pod without a node, the waiting pod among them."
    link: https://github.com/kubernetes/kubernetes/pull/135394
    versions: "<1.36"
    needs: [Pod.podAffinity, update Pod labels]
    signature: "no-lost-wakeup: rejected by InterPodAffinity"
  - &claim-deletion-ignored
    name: claim-deletion-ignored
    reason: "The device plugin does not ask for the deletion of a claim, which may still hold devices."
    link: https://github.com/kubernetes/kubernetes/pull/140831
    versions: "<1.37"
    needs: [delete ResourceClaim]
    signature: "no-lost-wakeup: rejected by DynamicResources"
  - <<: *claim-deletion-ignored
    # A claim from a template goes with its pod.
    needs: [ResourceClaimTemplate, delete Pod or preemption]
  - <<: *claim-deletion-ignored
    # PostFilter deletes the claim that an earlier process made for an extended resource.
    needs: [DeviceClass.extendedResourceName or Pod.deviceclass.resource.kubernetes.io/gpu, restart or delete Pod or preemption]
  - name: score-with-allocated-claim
    reason: "Score expects a new allocation for each claim, and fails if one of several is allocated already."
    versions: "<1.36"
    needs: [Pod.resourceClaims, second Node]
    signatures:
      - "no-unexplained-error: from DynamicResources"
      - "no-false-unschedulable: every attempt ends in an error"
  - name: anti-affinity-all-terms
    reason: "The hints ask whether a pod matches all anti-affinity terms, where one is enough to repel."
    link: https://github.com/kubernetes/kubernetes/pull/139161
    versions: "<1.37"
    needs: [Pod.podAntiAffinity, delete Pod or delete Node or update Pod labels or preemption or fail or Pod.annotations]
    signatures: ["no-lost-wakeup: rejected by InterPodAffinity", "no-lost-wakeup: a preemption has become possible"]
  - name: hints-ignore-nominees
    reason: "The hints skip every pod without a node, though the filters count nominated ones."
    versions: "<1.36"
    needs: [preemption or nominate Pod or fail or Pod.annotations]
    signatures:
      - "no-lost-wakeup: rejected by PodTopologySpread"
      - "no-lost-wakeup: rejected by InterPodAffinity"
  - name: waiting-victim-stranded
    reason: "A victim that waits at Permit is rejected in the name of preemption, whose hint skips every event."
    link: https://github.com/kubernetes/kubernetes/pull/135719
    versions: "<1.36"
    needs: [preemption, Pod.annotations or pause]
    signatures:
      - "no-lost-wakeup: rejected by DefaultPreemption"
      - "no-lost-wakeup: the queue missed an update of the pod"
  - &nomination-not-cleared
    name: nomination-not-cleared
    reason: "Failure handling makes its patch from the popped pod, which lacks the nomination that the binding cycle wrote."
    versions: "<1.36"
    needs: [Pod.annotations or Pod.volumes or Pod.resourceClaims or pause or lag or break]
    signatures: ["cache-matches-api: a nomination is only in the API"]
  - <<: *nomination-not-cleared
    # A patch from an old copy also leaves out a nomination that the copy still has.
    needs: [preemption, Pod.annotations or pause]
    signatures: ["cache-matches-api: a nomination is not in the API", "truthful-status: a hopeless nomination stays"]
  - name: allowed-victim-survives
    reason: "A victim that Permit has just allowed is rejected there in vain, and is not deleted."
    versions: "<1.36"
    needs: [preemption, Pod.annotations, pause]
    signature: "no-lost-wakeup: a preemption has become possible"
  - &gated-nominee-forgotten
    name: gated-nominee-forgotten
    reason: "A pod that is gated when the scheduler first sees it has its nomination left out."
    versions: "<1.37"
    needs: [restart or break pods, Pod.schedulingGates or Pod.resourceClaims]
    signature: "cache-matches-api: a nomination is only in the API"
  - name: gated-gauge
    reason: "The gauges do not follow a waiting pod that becomes gated, or ceases to be."
    link: https://github.com/kubernetes/kubernetes/pull/135368
    versions: "<1.36"
    needs: [preemption or Pod.resourceClaims or Pod.schedulingGates]
    signatures:
      - 'metrics-match: scheduler_pending_pods{queue="unschedulable"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="unschedulable"} is too low'
      - 'metrics-match: scheduler_pending_pods{queue="gated"} is too high'
      - 'metrics-match: scheduler_pending_pods{queue="gated"} is too low'
  - name: empty-nomination
    reason: "A cleared nomination is kept under the empty node name."
    link: https://github.com/kubernetes/kubernetes/issues/138267
    versions: "<1.37.1"
    signature: "cache-matches-api: a nomination to no node"
