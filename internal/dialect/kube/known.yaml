# The known bugs of kube-scheduler that show from outside its process. Each reason starts with the bug's name in
# docs/bugs.md.
version: 1
known:
  - &relist
    signature: "no-crash: exit* [after a relist showed a new pod under an old name]"
    versions: "<1.37.3"
    link: https://github.com/kubernetes/kubernetes/issues/141255
    reason: "relist-swaps-pods: a relist reports a recreated pod as an update of the old one."
  - {<<: *relist, signature: "legal-placement: * [after a relist showed a new pod under an old name]"}
  - signature: "truthful-status: a bound pod is marked unscheduled"
    link: https://github.com/kubernetes/kubernetes/issues/139417
    reason: "status-after-bind: the patch that reports a failure has no precondition."
  - signature: "*, with amounts beyond int64*"
    link: https://github.com/kubernetes/kubernetes/issues/128684
    reason: "request-overflow: quantities and their sums wrap around in an int64."
  - signature: "*topology spread, with an empty selector*"
    link: https://github.com/kubernetes/kubernetes/issues/141339
    reason: "spread-empty-selector: an empty selector is counted as matching no pod."
  - signature: "*host port, which another pod had shared*"
    reason: "port-freed-twice: a node's ports are a set, so the first of two holders to leave frees the port."
  - signature: "legal-placement: a claim for one pod"
    versions: ">=1.37"
    reason: "claim-count-underflow: removing a pod from a deleted node lowers a claim's count, which that pod was no longer in."
  - signature: "no-crash: panic in *.(*Allocator).Allocate"
    versions: "<1.35.12 || >=1.36.0 <1.36.8"
    link: https://github.com/kubernetes/kubernetes/pull/141307
    reason: "device-count-overflow: the sum of a claim's device counts wraps around, and is used as the size of a slice."
