# Written by a model that had not seen how the harness judges, and unseen while the rules were written.
- name: pod-left-in-error-backoff
  area: queue
  about: A pod that backs off after an error is not found when it is to be taken out of the queue.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/backoff_queue.go, at: backoffQueue.delete+7, do: before, with: "if true { return nil }"}
- name: own-update-sends-no-signal
  area: queue
  about: A parked pod that its own update makes ready is queued without waking the scheduling loop.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/scheduling_queue.go, at: PriorityQueue.Update+87, do: drop}
- name: update-drops-unwritten-nomination
  area: queue
  about: An update to a pod ends a nomination that its status does not show yet.
  undoes: 77990
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/nominator.go, at: nominator.UpdateNominatedPod+11, do: never}
- name: backoff-order-reversed
  area: queue
  about: Pods whose back-off ends in the same second leave it with the lowest priority first.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/queue/backoff_queue.go, at: "backoffQueue.lessBackoffCompletedWithPriority+7:9-10", do: replace, with: "!bq"}
- name: node-update-misses-snapshot
  area: cache
  about: An updated node keeps its place in the list of recent changes, so the snapshot can overlook it.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/cache/cache.go, at: cacheImpl.UpdateNode+11, do: drop}
- name: copies-share-extended-resources
  area: cache
  about: Copies of a node share its counts of extended resources, so a trial of preemption changes the cache.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/types.go, at: Resource.Clone+7, do: after, with: "res.ScalarResources = r.ScalarResources"}
- name: node-stays-in-old-zone
  area: cache
  about: A node whose zone changes is listed under the new zone and under the old.
  edits:
  - {in: kubernetes/pkg/scheduler/backend/cache/node_tree.go, at: nodeTree.updateNode+11, do: drop}
- name: ended-nomination-not-written
  area: failure-handling
  about: A failed attempt writes a new nomination to the pod's status, but never clears one.
  undoes: 106816
  edits:
  - {in: kubernetes/pkg/scheduler/schedule_one.go, at: updatePod+23, do: after, with: "nnnNeedsUpdate = nnnNeedsUpdate && nominatingInfo.NominatedNodeName != \"\""}
- name: bound-pod-requeued
  area: failure-handling
  about: A pod whose bind reported an error goes back to the queue even if the informer shows it bound.
  edits:
  - {in: kubernetes/pkg/scheduler/schedule_one.go, at: Scheduler.handleSchedulingFailure+59, do: never}
- name: failure-blamed-on-namesake
  area: failure-handling
  about: The failure of a pod that has been replaced is handled as that of the new pod of its name.
  undoes: 138324
  edits:
  - {in: kubernetes/pkg/scheduler/schedule_one.go, at: Scheduler.handleSchedulingFailure+63, do: never}
- name: node-deletion-wakes-nobody
  area: event-handlers
  about: The queue is not told when a node is deleted.
  undoes: 127464
  edits:
  - {in: kubernetes/pkg/scheduler/eventhandlers.go, at: Scheduler.deleteNodeFromCache+21, do: drop}
- name: pod-tombstone-ignored
  area: event-handlers
  about: A pod whose deletion is found only by a relist is removed from neither the cache nor the queue.
  undoes: 58712
  edits:
  - {in: kubernetes/pkg/scheduler/eventhandlers.go, at: Scheduler.deletePod+28, do: drop}
  - {in: kubernetes/pkg/scheduler/eventhandlers.go, at: Scheduler.deletePod+29, do: never}
- name: shrink-compared-in-whole-units
  area: event-handlers
  about: A pod's requests are compared in whole units, so a shrink by part of a CPU can go unnoticed.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/events.go, at: "extractPodScaleDown+15:13-22", do: replace, with: "Value"}
  - {in: kubernetes/pkg/scheduler/framework/events.go, at: "extractPodScaleDown+15:35-44", do: replace, with: "Value"}
- name: victims-not-sorted-again
  area: preemption
  about: Victims that break a budget stay at the head of the list, where they are taken for the most important.
  undoes: 128307
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go, at: DefaultPreemption.SelectVictimsOnNode+144, do: never}
- name: any-termination-delays-preemption
  area: preemption
  about: A nominated pod waits for any terminating pod of lower priority, and not only for victims.
  undoes: 114623
  edits:
  - {in: kubernetes/pkg/scheduler/framework/preemption/util.go, at: PodTerminatingByPreemption+5, do: before, with: "if true { return true }"}
- name: budget-not-used-up
  area: preemption
  about: Each victim is checked against the whole of its budget, whatever the others have used.
  undoes: 82235
  edits:
  - {in: kubernetes/pkg/scheduler/framework/preemption/util.go, at: FilterVictimsWithPDBViolation+28, do: drop}
  - {in: kubernetes/pkg/scheduler/framework/preemption/util.go, at: "FilterVictimsWithPDBViolation+30:22-22", do: replace, with: "<="}
- name: preemptor-unseats-equals
  area: preemption
  about: A preemptor also clears the nominations of pods of its own priority.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/preemption/executor.go, at: "getLowerPriorityNominatedPods+9:45-45", do: replace, with: "<="}
- name: named-term-hides-others
  area: filters
  about: If one term of a node affinity names nodes, the nodes that match its other terms are left out.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/nodeaffinity/node_affinity.go, at: NodeAffinity.PreFilter+37, do: never}
- name: unrequested-resource-checked
  area: filters
  about: A node that is overcommitted in one resource refuses pods that ask for none of it.
  undoes: 116408
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/noderesources/fit.go, at: "fitsRequest+23:25-25", do: replace, with: ">="}
  - {in: kubernetes/pkg/scheduler/framework/plugins/noderesources/fit.go, at: "fitsRequest+33:23-23", do: replace, with: ">="}
  - {in: kubernetes/pkg/scheduler/framework/plugins/noderesources/fit.go, at: "fitsRequest+43:33-33", do: replace, with: ">="}
- name: nominee-satisfies-affinity
  area: filters
  about: A node is filtered only with its nominated pods, and not again without them.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/runtime/framework.go, at: "frameworkImpl.RunFilterPluginsWithNominatedPods+25:18-18", do: replace, with: "1"}
- name: spread-ignores-new-pods
  area: hints
  about: The spreading plugin does not watch for newly bound pods, though one can raise the emptiest domain.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/podtopologyspread/plugin.go, at: "PodTopologySpread.EventsToRegister+9:67-75", do: replace, with: " "}
- name: anti-affinity-misses-domain-change
  area: hints
  about: The hint for anti-affinity notices a topology label that goes, but not one that changes its value.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/interpodaffinity/plugin.go, at: InterPodAffinity.isSchedulableAfterNodeChange+76, do: never}
- name: fit-hint-skips-nominees
  area: hints
  about: The hint for resources takes a deleted pod that had only a nomination to have freed nothing.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/noderesources/fit.go, at: "Fit.isSchedulableAfterAssignedPodDelete+6:39-79", do: replace, with: "true"}
- name: image-spread-frozen
  area: scoring
  about: Each node keeps the count of nodes with an image as it was when that node was last seen.
  undoes: 116938
  edits:
  - {in: kubernetes/pkg/scheduler/backend/cache/cache.go, at: cacheImpl.addNodeImageStates+18, do: after, with: "newSum[name] = &fwk.ImageStateSummary{Size: state.Size, Nodes: state.Nodes.Clone()}"}
- name: unlabelled-node-spreads-best
  area: scoring
  about: A node that lacks the topology key gets the best spreading score, and not the worst.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/podtopologyspread/scoring.go, at: PodTopologySpread.NormalizeScore+14, do: never}
- name: requestless-pods-weigh-nothing
  area: scoring
  about: Running pods that request nothing do not count towards how full a node is.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/noderesources/resource_allocation.go, at: resourceAllocationScorer.calculateResourceAllocatableRequest+7, do: always}
- name: one-volume-for-two-claims
  area: volumes
  about: Two claims of one pod can be matched to the same volume.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/volumebinding/binder.go, at: volumeBinder.findMatchingVolumes+26, do: drop}
- name: old-zone-label-not-translated
  area: volumes
  about: A volume with the beta zone label does not match a node that has only the stable one.
  undoes: 118923
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/volumezone/volume_zone.go, at: VolumeZone.Filter+40, do: never}
- name: storage-capacity-of-any-node
  area: volumes
  about: Free storage counts for a node whether or not the node can reach it.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/volumebinding/binder.go, at: "volumeBinder.hasEnoughCapacity+33:4-42", do: replace, with: "true"}
- name: score-expects-all-claims-new
  area: devices
  about: The device score looks for every claim among this cycle's allocations, even one that was allocated before.
  undoes: 139017
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go, at: computeScore+15, do: never}
- name: allocated-claim-fits-anywhere
  area: devices
  about: A claim that is already allocated does not limit its pods to the nodes that reach its devices.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go, at: DynamicResources.PreFilter+66, do: drop}
- name: devices-forgotten-on-restart
  area: devices
  about: The devices of a claim that is allocated when it is first seen are not recorded as in use.
  edits:
  - {in: kubernetes/pkg/scheduler/framework/plugins/dynamicresources/allocateddevices.go, at: allocatedDevices.onAdd+9, do: drop}
- name: seats-lost-reply-frees-seat
  area: plugin
  about: Seats gives a seat back in Unreserve even if the informer has shown the pod bound.
  fuzz: FuzzSeats
  edits:
  - {in: examples/stateful/seats.go, at: Seats.move+3, do: never}
- name: seats-freed-while-terminating
  area: plugin
  about: Seats frees a seat as soon as its pod begins to terminate.
  fuzz: FuzzSeats
  edits:
  - {in: examples/stateful/seats.go, at: Seats.podSeen+1, do: before, with: "if pod.DeletionTimestamp != nil { s.podGone(pod); return }"}
- name: seats-not-kept-for-nominees
  area: plugin
  about: Seats counts a victim that is spared, but not a pod that is nominated.
  fuzz: FuzzSeats
  edits:
  - {in: examples/stateful/seats.go, at: "Seats.AddPod+2:55-66", do: replace, with: "other != nil && other.Spec.NodeName != \"\""}
- name: seats-hint-misses-last-seat
  area: plugin
  about: Seats counts from 0 in its hint, so a node's highest seat wakes nobody when it is added.
  fuzz: FuzzSeats
  edits:
  - {in: examples/stateful/seats.go, at: "afterSeatsAdded+5:31-32", do: replace, with: "<"}
- name: lottery-cache-never-refreshed
  area: plugin
  about: Lottery keeps the first count of a node's tickets for as long as the node exists.
  fuzz: FuzzLottery
  edits:
  - {in: examples/stateful/lottery.go, at: "Lottery.tickets+4:5-22", do: replace, with: "count.from == nil || count.from.UID != node.UID"}
- name: lottery-adds-up-draws
  area: plugin
  about: Lottery adds up a node's draws, so a score can be out of range and fail the attempt.
  fuzz: FuzzLottery
  edits:
  - {in: examples/stateful/lottery.go, at: "Lottery.Score+3:10-47", do: replace, with: "best + rand.Int64N(fwk.MaxScore+1)"}
- name: lottery-draws-for-everyone
  area: plugin
  about: Lottery also gives random scores to pods that have not entered.
  fuzz: FuzzLottery
  edits:
  - {in: examples/stateful/lottery.go, at: Lottery.PreScore+1, do: never}
- name: lottery-withdrawal-needs-label
  area: plugin
  about: Lottery retries a pod whose label is set to "false", but not one whose label is removed.
  fuzz: FuzzLottery
  edits:
  - {in: examples/stateful/lottery.go, at: "afterWithdrawal+2:19-33", do: replace, with: "pod.Labels[EntrantLabel] == \"false\""}
