package invariants

import "slices"

// A signature also names an unusual thing that happened to the pods concerned.
// Schedulers meet those on rare paths, whose bugs break many rules in many ways:
// the phrase keeps such bugs together, and apart from those of the common paths.
const afterSwap = ", after a relist showed a new pod under an old name"

// swapped reports whether an informer saw this pod and its namesake as one object,
// because one replaced the other while the watch was broken.
func (c *Case) swapped(pod *podLife, by int) bool {
	for _, relist := range c.Relists {
		if relist.Resource != "pods" || relist.Revision > by {
			continue
		}
		var before, after *podLife
		for _, other := range c.index.pods {
			if other.first.Name != pod.first.Name || other.first.Namespace != pod.first.Namespace {
				continue
			}
			if other.at(relist.Missed-1) != nil {
				before = other
			}
			if other.at(relist.Revision) != nil {
				after = other
			}
		}
		if before != nil && after != nil && before != after {
			return true
		}
	}
	return false
}

// circumstancesOf returns the phrase for a finding about these pods, or "".
func (c *Case) circumstancesOf(by int, pods ...*podLife) string {
	if slices.ContainsFunc(pods, func(pod *podLife) bool { return pod != nil && c.swapped(pod, by) }) {
		return afterSwap
	}
	return ""
}

// circumstances returns the phrase for a decision, on which every pod may bear.
func (c *Case) circumstances(v *view) string {
	return c.circumstancesOf(v.to.Revision, c.index.pods...)
}
