version: 1
known:
  - signature: "metrics-match: *"
    link: https://example.com/issues/12
    reason: The gauge misses deletions.
  - signature: "no-crash: panic in queue.(*PriorityQueue).Add"
    versions: ">=1.35.0 <1.37.3 || 1.38"
    reason: Only some releases have it.
  - signature: "no-lost-pod: never met"
    reason: Nothing matches it.
