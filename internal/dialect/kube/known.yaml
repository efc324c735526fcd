# The known bugs of kube-scheduler that show from outside its process. docs/known.md has the format, and docs/bugs.md
# each bug by its name.
version: 1
known:
  - name: relist-swaps-pods
    reason: "A relist reports a recreated pod as an update of the old one."
    link: https://github.com/kubernetes/kubernetes/issues/141255
    versions: "<1.37.3"
    needs: [break pods or fail watch pods, recreate Pod]
    signatures:
      - "no-crash: exit"
      - "no-crash: exit in cache.(*cacheImpl).UpdatePod"
      - "no-crash: exit after an error in cache.go"
      - 'no-crash: exit after "Pod updated on a different node than previously added to. Scheduler cache is corrupted and can badly affect scheduling decisions"'
      - 'no-crash: exit after "Scheduler cache is corrupted and can badly affect scheduling decisions"'
      - "legal-placement: host port"
      - "legal-placement: resources"
      - "legal-placement: room kept for a nominated pod"
      - "legal-placement: pod affinity"
      - "legal-placement: its own anti-affinity"
      - "legal-placement: another pod's anti-affinity"
      - "legal-placement: topology spread"
  - &status-after-bind
    name: status-after-bind
    reason: "The patch that reports a failure has no precondition."
    link: https://github.com/kubernetes/kubernetes/issues/139417
    needs: [fail create pods/binding or bind Pod or restart or pause or lag or break]
    signatures: ["truthful-status: a bound pod is marked unscheduled"]
  - <<: *status-after-bind
    # It also reaches a new pod of that name.
    needs: [recreate Pod]
    signatures: ["truthful-status: a bound pod is marked unscheduled"]
  - name: request-overflow
    reason: "Quantities and their sums wrap around in an int64. From 1.38 on they are capped, so that two huge ones are equal."
    link: https://github.com/kubernetes/kubernetes/issues/128684
    needs: [huge amount]
    signatures:
      - "legal-placement: resources"
      - "legal-placement: room kept for a nominated pod"
  - name: spread-empty-selector
    reason: "An empty selector is counted as matching no pod."
    link: https://github.com/kubernetes/kubernetes/issues/141339
    needs: [empty selector]
    signature: "legal-placement: topology spread"
  - name: port-freed-twice
    reason: "A node's ports are a set, so the first of two holders to leave frees the port."
    needs: [bind Pod or Pod.nodeName, delete Pod or preemption or update Pod or fail or Pod.annotations]
    signature: "legal-placement: host port"
  - name: claim-count-underflow
    reason: "A deleted node's pods leave their claims' counts. They leave again when they go, and do not come back with the node."
    versions: ">=1.37"
    needs: [delete Node or recreate Node]
    signature: "legal-placement: a claim for one pod"
  - name: claim-read-by-name
    reason: "After a conflict, PreBind writes its allocation to whichever claim has the name by then."
    needs: [recreate ResourceClaim]
    signature: "legal-placement: devices that do not suit their claim"
  - name: device-count-overflow
    reason: "The sum of a claim's device counts wraps around, and is used as the size of a slice."
    link: https://github.com/kubernetes/kubernetes/pull/141307
    versions: "<1.35.12 || >=1.36.0 <1.36.8"
    needs: [huge amount]
    signatures:
      - "no-crash: panic in stable.(*Allocator).Allocate"
      - "no-crash: panic in incubating.(*Allocator).Allocate"
      - "no-crash: panic in experimental.(*Allocator).Allocate"
