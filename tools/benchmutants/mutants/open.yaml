# Written by a model that had not seen how the harness judges. Each has a scenario in triggers/.
- name: idle-queue-drops-event
  area: queue
  about: An event is thrown away when no pod is parked, though a pod in flight may need it.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/scheduling_queue.go, at: PriorityQueue.moveEntitiesToActiveOrBackoffQueue+6, do: before, with: "if len(entityInfoList) == 0 { return }"}
- name: gated-pod-not-nominated
  area: queue
  about: A new pod has its nomination recorded only if it is not gated.
  undoes: 139057
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/scheduling_queue.go, at: PriorityQueue.addPod+7, do: drop}
  - {in: kubernetes/pkg/scheduler/backend/queue/scheduling_queue.go, at: PriorityQueue.addPod+13, do: before, with: "p.addNominatedPod(logger, pInfo.PodInfo, nil)"}
- name: deleted-pod-stays-nominated
  area: queue
  about: Deleting a pod from the queue leaves its nomination behind.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/scheduling_queue.go, at: PriorityQueue.Delete+4, do: drop}
- name: node-removal-forgets-pods
  area: cache
  about: Removing a node from the cache also discards the pods that are still bound to it.
  undoes: 93938
  edits:
  - {in: kubernetes/pkg/scheduler/backend/cache/cache.go, at: cacheImpl.RemoveNode+17, do: always}
- name: anti-affinity-list-not-rebuilt
  area: cache
  about: The snapshot's list of nodes with required anti-affinity is rebuilt only when some other list is.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/cache/cache.go, at: cacheImpl.UpdateSnapshot+54, do: never}
- name: claim-use-applied-twice
  area: cache
  about: Changes in the use of volume claims are not cleared once the snapshot has them, so they are applied again.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/cache/cache.go, at: cacheImpl.applyPVCRefCountDelta+11, do: drop}
- name: failed-bind-wakes-nobody
  area: failure-handling
  about: A bind that ends in an error frees its node without waking the pods that wait for room.
  edits:
  - {in: kubernetes/pkg/scheduler/schedule_one.go, at: Scheduler.handleBindingCycleError+26, do: drop}
- name: failure-requeues-old-copy
  area: failure-handling
  about: A failed pod goes back to the queue as the attempt left it, and not as the informer has it.
  edits:
  - {in: kubernetes/pkg/scheduler/schedule_one.go, at: Scheduler.handleSchedulingFailure+70, do: drop}
- name: error-keeps-old-rejectors
  area: failure-handling
  about: A pod that fails with an error keeps the plugins that refused it earlier, and so skips its back-off.
  edits:
  - {in: kubernetes/pkg/scheduler/schedule_one.go, at: Scheduler.handleSchedulingFailure+35, do: drop}
- name: deleted-assumed-pod-keeps-room
  area: event-handlers
  about: A pod that is deleted during its binding cycle keeps its room until that cycle ends.
  undoes: 134157
  edits:
  - {in: kubernetes/pkg/scheduler/eventhandlers.go, at: Scheduler.updatePodInSchedulingQueue+30, do: never}
  - {in: kubernetes/pkg/scheduler/eventhandlers.go, at: Scheduler.deletePodFromSchedulingQueue+18, do: never}
- name: freed-nomination-skips-equals
  area: event-handlers
  about: The end of a nomination wakes pods of lower priority, but not those of the same.
  edits:
  - {in: kubernetes/pkg/scheduler/eventhandlers.go, at: "getLEPriorityPreCheck+2:41-42", do: replace, with: "<"}
- name: taints-compared-by-count
  area: event-handlers
  about: A change to a node's taints is noticed only if their number changes.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/events.go, at: "extractNodeTaintsChange+1:5-74", do: replace, with: "len(oldNode.Spec.Taints) != len(newNode.Spec.Taints)"}
- name: failed-eviction-strands-preemptor
  area: preemption
  about: The preemptor is not activated when the eviction of its victim fails.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/preemption/executor.go, at: "Executor.prepareCandidateAsync+49:7-44", do: replace, with: "false"}
- name: budget-violations-not-counted
  area: preemption
  about: Victims that break a disruption budget are not counted when nodes are compared.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go, at: DefaultPreemption.SelectVictimsOnNode+132, do: drop}
- name: least-important-spared-first
  area: preemption
  about: Possible victims are sorted the wrong way round, so the least important is spared first.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go, at: "DefaultPreemption.SelectVictimsOnNode+95:49-51", do: replace, with: "[j]"}
  - {in: kubernetes/pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go, at: "DefaultPreemption.SelectVictimsOnNode+95:70-72", do: replace, with: "[i]"}
- name: victim-left-in-dry-run
  area: preemption
  about: A victim that cannot be spared stays on the trial node, so none after it is spared either.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go, at: DefaultPreemption.SelectVictimsOnNode+111, do: drop}
- name: preempts-while-victim-terminates
  area: preemption
  about: A preemptor may preempt again while its victim is still terminating.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go, at: DefaultPreemption.PodEligibleToPreemptOthers+17, do: never}
- name: sidecar-ports-ignored
  area: filters
  about: The host ports of a pod's sidecars are not counted.
  undoes: 132040
  edits:
  - {in: kubernetes/pkg/scheduler/util/utils.go, at: GetHostPorts+13, do: always}
- name: spread-counts-terminating
  area: filters
  about: Topology spreading counts pods that are terminating.
  undoes: 87845
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/podtopologyspread/common.go, at: "countPodsMatchSelector+7:6-40", do: replace, with: "false"}
- name: spread-counts-excluded-nodes
  area: filters
  about: The spreading filter counts nodes that the pod's own node selector excludes.
  undoes: 107009
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/podtopologyspread/filtering.go, at: PodTopologySpread.calPreFilterState+40, do: never}
- name: cordon-toleration-not-watched
  area: hints
  about: The cordon plugin watches the tolerations of bound pods, and not those of the pod that it refused.
  undoes: 127427
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/nodeunschedulable/node_unschedulable.go, at: "NodeUnschedulable.EventsToRegister+8:42-50", do: replace, with: "AssignedPod"}
- name: anti-affinity-hint-needs-all-terms
  area: hints
  about: A pod's deletion wakes another only if all the anti-affinity terms matched, though one is enough to block it.
  undoes: 139161
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/interpodaffinity/plugin.go, at: "InterPodAffinity.isSchedulableAfterAssignedPodChange+56:15-17", do: replace, with: "All"}
  - {in: kubernetes/pkg/scheduler/framework/plugins/interpodaffinity/plugin.go, at: "InterPodAffinity.isSchedulableAfterAssignedPodChange+66:15-17", do: replace, with: "All"}
- name: pod-capacity-growth-ignored
  area: hints
  about: The hint for node changes overlooks a rise in the number of pods that a node allows.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/noderesources/fit.go, at: haveAnyRequestedResourcesIncreased+7, do: never}
- name: image-volume-overweighted
  area: scoring
  about: An image volume adds to a node's image score, but not to the number of images that scales it.
  undoes: 138951
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/imagelocality/image_locality.go, at: sumImageScores+24, do: drop}
- name: score-ignores-blanket-toleration
  area: scoring
  about: The taint score overlooks tolerations that name no effect.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go, at: "getAllTolerationPreferNoSchedule+3:6-32", do: replace, with: "false"}
- name: soft-anti-affinity-attracts
  area: scoring
  about: A running pod's preferred anti-affinity is scored with the wrong sign.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/interpodaffinity/scoring.go, at: "InterPodAffinity.processExistingPod+43:123-124", do: replace, with: "1"}
- name: assumed-volume-not-reverted
  area: volumes
  about: A volume that was set aside for a claim is not given back when the binding cycle fails.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/volumebinding/binder.go, at: volumeBinder.RevertAssumedPodVolumes+2, do: drop}
- name: shared-volume-counted-twice
  area: volumes
  about: A volume that is already on the node counts against its attach limit again for each new pod.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/nodevolumelimits/csi.go, at: CSILimits.Filter+64, do: drop}
- name: lingering-attachment-ignored
  area: volumes
  about: A volume that is still attached after its pod has gone does not count against the attach limit.
  undoes: 127757
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/nodevolumelimits/csi.go, at: CSILimits.Filter+76, do: never}
- name: pending-allocation-leaks
  area: devices
  about: Unreserve leaves the pending allocation of a claim in place.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go, at: DynamicResources.Unreserve+25, do: drop}
- name: pending-devices-look-free
  area: devices
  about: Devices whose allocation has not been written yet are offered to the next pod.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dra_manager.go, at: claimTracker.ListAllAllocatedDevices+15, do: drop}
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dra_manager.go, at: claimTracker.GatherAllocatedState+42, do: drop}
- name: claim-deletion-not-watched
  area: devices
  about: The deletion of a claim that still holds devices wakes no pod.
  undoes: 140831
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go, at: "DynamicResources.EventsToRegister+10:89-101", do: replace, with: " "}
- name: quota-unreserve-keeps-charge
  area: plugin
  about: Quota keeps charging for a pod whose bind has failed.
  fuzz: FuzzQuota
  edits:
  - {in: examples/stateful/quota.go, at: Quota.Unreserve+1, do: drop}
- name: quota-misses-bound-relabel
  area: plugin
  about: Quota records a pod when it is bound, and misses later changes to its labels.
  fuzz: FuzzQuota
  edits:
  - {in: examples/stateful/quota.go, at: Quota.podUpdated+4, do: before, with: "if oldPod.UID == newPod.UID && oldPod.Spec.NodeName != \"\" { return }"}
- name: quota-victims-still-charged
  area: plugin
  about: Quota does not free a victim's slots in a trial of preemption.
  fuzz: FuzzQuota
  edits:
  - {in: examples/stateful/quota.go, at: Quota.RemovePod+2, do: drop}
- name: quota-hint-wrong-direction
  area: plugin
  about: Quota retries a pod when it asks for more slots, and not when it asks for fewer.
  fuzz: FuzzQuota
  edits:
  - {in: examples/stateful/quota.go, at: "afterOwnRelabel+5:95-95", do: replace, with: ">"}
- name: cooldown-holds-only-last
  area: plugin
  about: Cooldown remembers only the last pod that it held back from a node.
  fuzz: FuzzCooldown
  edits:
  - {in: examples/stateful/cooldown.go, at: Cooldown.Filter+7, do: always}
- name: cooldown-failed-bind-no-release
  area: plugin
  about: Cooldown opens a node after a failed bind without retrying the pods that it held back.
  fuzz: FuzzCooldown
  edits:
  - {in: examples/stateful/cooldown.go, at: Cooldown.endBind+6, do: drop}
- name: cooldown-forgets-on-restart
  area: plugin
  about: Cooldown ignores pods that are already bound when it first sees them, so a restart ends every period.
  fuzz: FuzzCooldown
  edits:
  - {in: examples/stateful/cooldown.go, at: "Cooldown.podSeen+1:33-70", do: replace, with: "oldPod == nil || oldPod.UID == pod.UID"}
- name: cooldown-keeps-removed-label
  area: plugin
  about: Cooldown's cache keeps a label that has been removed from its node.
  fuzz: FuzzCooldown
  edits:
  - {in: examples/stateful/cooldown.go, at: Cooldown.nodeSeen+7, do: drop}
