# The known bugs of Volcano. Each reason starts with the bug's name in docs/bugs.md.
# The first entry that matches names the bug, so the narrower ones come first.
version: 1
known:
  # Queue trees that are no trees.
  - &cycle
    signature: "no-crash: stack overflow in capacity.(*queueAttr).Clone"
    link: https://github.com/volcano-sh/volcano/issues/5807
    reason: "queue-cycle: the check for cycles never fires, and the copy of the tree never ends."
  # On a slow machine, the watchdog sees that copy before the stack runs out.
  - {<<: *cycle, signature: "no-deadlock: spinning in capacity.(*queueAttr).Clone"}
  - signature: "no-deadlock: spinning in framework.updateQueueStatus"
    reason: "cycle-stalls-status: a pod's usage is added to its queue's ancestors until the root is reached."
  - signature: "no-crash: panic in framework.updateQueueStatus [with a broken queue tree]"
    reason: "parent-missing: a pod's usage is added to a parent queue that does not exist."
  - signature: "no-crash: panic in capacity.(*capacityPlugin).OnSessionOpen [with a broken queue tree]"
    reason: "preempt-without-usage: preempt subtracts a victim from usage that the capacity plugin gave up counting."

  # Arithmetic.
  - &overflow
    signature: "legal-placement: resources *[with enormous amounts]"
    reason: "request-overflow: amounts wrap around in an int64, and their sums are rounded in a float64."
  # A request that wraps to zero or less takes no room, and passes for one of nothing.
  - {<<: *overflow, signature: "queue-quota: * [with enormous amounts]"}
  - {<<: *overflow, signature: "gang-atomicity: a pod group below its minimum *[with enormous amounts]"}
  - {<<: *overflow, signature: "justified-eviction: * [with enormous amounts]"}
  - {<<: *overflow, signature: "no-crash: panic in * [with enormous amounts]"}
  - {<<: *overflow, signature: "no-false-unschedulable: * [with enormous amounts]"}

  # The choice of victims.
  - signature: "justified-eviction: reclaim *, with a tier that offers victims without the capacity plugin"
    link: https://github.com/volcano-sh/volcano/issues/5896
    reason: "tier-skips-capacity: the first tier that offers any victim decides alone."
  - signature: "justified-eviction: *, with three plugins offering victims in a tier"
    link: https://github.com/volcano-sh/volcano/issues/5963
    reason: "victims-refilled: when two plugins agree on no victim, the third's list is taken as it is."
  - signature: "justified-eviction: a new pod under the victim's name"
    reason: "victim-deleted-by-name: the deletion of a victim has no UID precondition."

  # What a session knows of a node.
  - signature: "legal-placement: topology spread, with an empty selector"
    link: https://github.com/kubernetes/kubernetes/issues/141339
    reason: "spread-empty-selector: kube-scheduler's plugin counts an empty selector as matching no pod."
  - signature: "* [overlooking a pod whose node came back]"
    link: https://github.com/volcano-sh/volcano/issues/4888
    reason: "node-forgets-pods: removing a node from the cache drops its pods, and adding it again does not bring them back."
  - signature: "legal-placement: *anti-affinity* [overlooking a pod placed at the same time]"
    reason: "session-forgets-repellers: the list of nodes with anti-affinity is made once, when the session opens."
  - signature: "legal-placement: * [overlooking a victim that had not left]"
    reason: "victim-counted-out: a victim leaves the filters' view when it is chosen, and a later action binds beside it."
  - signature: "legal-placement: host port *[in a session with preempt or reclaim]"
    reason: "port-freed-by-trial: a pod is tried on a node that has its port, and taking it back frees the holder's."
  - signature: "no-false-unschedulable: a pod that fits is not allocated, with preempt or reclaim before allocate"
    reason: "pipelined-for-ever: the action keeps idle room for the pod in each session, so allocate never sees it."

  # The cache.
  - signature: "no-informer-mutation: Pod spec.nodeName"
    link: https://github.com/volcano-sh/volcano/pull/5863
    reason: "pod-written-in-place: a session writes the chosen node into the informer's own pod."
  - &resync
    signature: "no-false-unschedulable: * [after it reread a changing pod]"
    reason: "resync-overtakes-watch: the pod that is read after a failed call goes into the cache out of order with the watch."
  - {<<: *resync, signature: "legal-placement: * [after it reread a changing pod]"}
