package history

// Gates says which of Kubernetes' feature gates are on. Some change what a field means, and
// whether the API accepts it. A gate that is not listed is as in Kubernetes 1.35.
type Gates map[string]bool

// On reports whether a gate is on. It knows the defaults only of those that the rules and the
// simulated API ask about.
func (g Gates) On(name string) bool {
	if on, listed := g[name]; listed {
		return on
	}
	switch name {
	case "PodLevelResources", "InPlacePodVerticalScaling", "NodeInclusionPolicyInPodTopologySpread", "MatchLabelKeysInPodTopologySpread":
		return true
	}
	return false
}
