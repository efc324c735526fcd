version: 1
known:
- {signature: "truthful-status: a bound pod is marked unscheduled", reason: x}
- {signature: "*, with amounts beyond int64", reason: x}
- {signature: "legal-placement: topology spread, with an empty selector", reason: x}
- {signature: "* [after a relist showed a new pod under an old name]", reason: x}
- {signature: "justified-eviction: a new pod under the victim's name", reason: x}
- {signature: "no-lost-wakeup: the queue missed an update of the pod", reason: x}
- {signature: "no-lost-wakeup: still gated by DefaultPreemption", reason: x}
- {signature: "no-lost-wakeup: rejected by InterPodAffinity, then a node was added", reason: x}
- {signature: "legal-placement: host port, which another pod had shared", reason: x}
- {signature: "no-lost-wakeup: rejected by InterPodAffinity (*, with a namespace selector), then *", reason: x}
- {signature: "no-lost-pod: a * pod stays queued [after a pod left during its attempt]", reason: x}
- {signature: "cache-matches-api: a nomination to no node", reason: x}
