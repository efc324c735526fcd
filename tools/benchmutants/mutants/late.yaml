# Written by a model that had not seen the harness, after the search had been tuned. They have no triggers.
- name: finished-backoff-wakes-nobody
  area: queue
  about: A pod whose backoff after an error has ended becomes active, but the idle scheduler is not woken.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/scheduling_queue.go, at: PriorityQueue.flushBackoffQCompleted+11, do: drop}
- name: first-skipping-hint-decides
  area: queue
  about: When several plugins rejected a pod, the first hint that says skip keeps the others from being asked.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/scheduling_queue.go, at: "PriorityQueue.isPodWorthRequeuing+73:5-12", do: replace, with: "return queueSkip"}
- name: node-that-lost-a-pod-keeps-its-place
  area: cache
  about: A node that loses a pod is not moved to the front of the list, so the next snapshot can miss the change.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/cache/cache.go, at: cacheImpl.removePod+20, do: drop}
- name: removed-pod-still-repels
  area: cache
  about: A pod removed from a node stays in its list of pods with required anti-affinity.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/types.go, at: NodeInfo.RemovePod+9, do: drop}
- name: post-filter-nomination-not-passed-on
  area: failure-handling
  about: The node that preemption chose never reaches the failure handler, so the freed room is not held for the pod.
  edits:
  - {in: kubernetes/pkg/scheduler/schedule_one.go, at: Scheduler.schedulingAlgorithm+57, do: drop}
- name: failed-pod-forgotten-without-unreserve
  area: failure-handling
  about: A pod that fails after Reserve is forgotten, but the plugins keep the volumes and devices that they reserved.
  edits:
  - {in: kubernetes/pkg/scheduler/schedule_one.go, at: Scheduler.unreserveAndForget+9, do: drop}
- name: bound-pod-change-classified-backwards
  area: event-handlers
  about: The old and new versions of a bound pod are swapped when its change is classified, so shrinking counts as growing.
  edits:
  - {in: kubernetes/pkg/scheduler/eventhandlers.go, at: "Scheduler.updateAssignedPodInCache+18:52-65", do: replace, with: "oldPod, newPod"}
- name: newly-bound-pod-not-announced
  area: event-handlers
  about: A newly bound pod enters the cache, but pods that wait for such a pod are not requeued.
  edits:
  - {in: kubernetes/pkg/scheduler/eventhandlers.go, at: Scheduler.addAssignedPodToCache+10, do: drop}
- name: victim-tie-break-revives-losers
  area: preemption
  about: After a tie between nodes, the next criterion is applied to all candidates, including those that had already lost.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/preemption/preemption.go, at: pickOneNodeForPreemption+82, do: drop}
- name: failed-eviction-leaves-preemptor-asleep
  area: preemption
  about: The preemptor is not activated again when evicting a victim fails.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/preemption/executor.go, at: "Executor.prepareCandidateAsync+49:46-47", do: replace, with: "&&"}
- name: exactly-min-domains-is-too-few
  area: filters
  about: Having exactly minDomains domains counts as having too few, so skew is measured from zero.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/podtopologyspread/filtering.go, at: "preFilterState.minMatchNum+6:16-16", do: replace, with: "<="}
- name: filters-overlook-equal-nominee
  area: filters
  about: Filters leave out nominated pods of the same priority, so a peer takes the room held for one.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/runtime/framework.go, at: "addGENominatedPods+13:38-39", do: replace, with: ">"}
- name: deleted-repeller-matched-with-itself
  area: hints
  about: The anti-affinity of a deleted pod is matched against that pod itself and not against the waiting pod.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/interpodaffinity/plugin.go, at: "InterPodAffinity.isSchedulableAfterAssignedPodChange+66:52-57", do: replace, with: ", originalPod)"}
- name: freed-port-hint-needs-nomination
  area: hints
  about: The deletion of a pod that held a host port is ignored unless it was both bound and nominated.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/nodeports/node_ports.go, at: "NodePorts.isSchedulableAfterAssignedPodDeleted+7:36-37", do: replace, with: "||"}
- name: running-pods-soft-anti-affinity-attracts
  area: scoring
  about: The preferred anti-affinity of a running pod raises the score of its domain instead of lowering it.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/interpodaffinity/scoring.go, at: "InterPodAffinity.processExistingPod+43:123-124", do: replace, with: "1"}
- name: effectless-toleration-not-scored
  area: scoring
  about: A toleration that names no effect is not counted against PreferNoSchedule taints.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go, at: "getAllTolerationPreferNoSchedule+3:6-46", do: replace, with: "toleration"}
- name: claim-selected-elsewhere-still-fits
  area: volumes
  about: A node passes although a claim of the pod is already being provisioned for another node.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/volumebinding/binder.go, at: volumeBinder.FindPodVolumes+74, do: drop}
- name: evicting-sole-claim-user-adds-conflict
  area: volumes
  about: Removing the user of a ReadWriteOncePod claim in a preemption trial adds a conflict instead of taking one away.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/volumerestrictions/volume_restrictions.go, at: "VolumeRestrictions.RemovePod+5:39-40", do: replace, with: "1"}
- name: deallocation-frees-from-new-claim
  area: devices
  about: On deallocation the devices to free are read from the new claim, which lists none, so they stay taken.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/allocateddevices.go, at: "allocatedDevices.onUpdate+12:19-31", do: replace, with: "modifiedClaim"}
- name: claim-of-another-pod-deallocated
  area: devices
  about: A pod that fits nowhere deallocates a shared claim that is reserved for one other pod.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go, at: "DynamicResources.deallocateOrDeletePodClaims+16:40-41", do: replace, with: "||"}
