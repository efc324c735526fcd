package judge

import (
	"maps"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"
)

// liking is how well a node suits a pod, by one or more measures, or nil if that is not known. A node
// is preferred to another if it is ahead by every measure.
type liking = []float64

// preference is what one scoring plugin is documented to favour. It says which node must be ahead, and
// not by how much.
type preference struct {
	plugin, better string
	// margin is the least lead that must show in the scores, or 0 if they are scaled to their span.
	margin float64
	of     func(*View, *v1.Node) liking
	// loose says only that the preferred node is not behind.
	loose bool
}

var preferences = []preference{
	{"NodeAffinity", "more of the preferred node affinity", 0, (*View).preferredNode, false},
	{"TaintToleration", "fewer PreferNoSchedule taints", 0, (*View).softTaints, false},
	{"InterPodAffinity", "more of the preferred pod affinity", 0, (*View).preferredPeers, false},
	{"PodTopologySpread", "fewer of the pods to spread", 0, (*View).softSpread, false},
	{"PodTopologySpread", "more of the keys to spread by", 0, (*View).spreadKeys, true},
	// Each of two resources is rounded to a hundredth, and then their mean is.
	{"NodeResourcesFit", "a larger share free", 0.03, (*View).shareFree, false},
	{"NodeResourcesBalancedAllocation", "a more even use of processor and memory", 0.12, (*View).balance, false},
	{"ImageLocality", "more of the pod's images", 0.5, (*View).images, false},
}

func (v *View) preferredNode(node *v1.Node) liking {
	var sum int32
	if affinity := v.Versions[0].Spec.Affinity; affinity != nil && affinity.NodeAffinity != nil {
		for _, term := range affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			if selectsNode(&v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{term.Preference}}, node) {
				sum += term.Weight
			}
		}
	}
	return liking{float64(sum)}
}

func (v *View) softTaints(node *v1.Node) liking {
	count := 0
	for _, taint := range node.Spec.Taints {
		if taint.Effect == v1.TaintEffectPreferNoSchedule && !v.tolerates(v.Versions[0], taint) {
			count++
		}
	}
	return liking{-float64(count)}
}

// softTermsOf returns a pod's preferred terms, those of anti-affinity with a negative weight.
func softTermsOf(pod *v1.Pod) (terms []v1.WeightedPodAffinityTerm) {
	affinity := ptr.Deref(pod.Spec.Affinity, v1.Affinity{})
	if affinity.PodAffinity != nil {
		terms = slices.Clone(affinity.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	for _, term := range ptr.Deref(affinity.PodAntiAffinity, v1.PodAntiAffinity{}).PreferredDuringSchedulingIgnoredDuringExecution {
		terms = append(terms, v1.WeightedPodAffinityTerm{Weight: -term.Weight, PodAffinityTerm: term.PodAffinityTerm})
	}
	return terms
}

// residents returns the pods that are bound to a node, in a view of one revision.
func (v *View) residents(node string) (pods []*v1.Pod) {
	for _, o := range v.Occupants(node) {
		if o.Presence == Certain {
			pods = append(pods, o.Versions[0])
		}
	}
	return pods
}

// preferredPeers counts the pod's terms that its neighbours meet, and theirs that it meets. A neighbour's
// required affinity has the weight 1.
func (v *View) preferredPeers(node *v1.Node) liking {
	var sum int32
	q, here, subject := quantifier{v, true}, Site{Name: node.Name, Versions: []*v1.Node{node}}, v.Versions[0]
	own := softTermsOf(subject)
	for _, name := range v.index.NodeNames {
		add := func(owner *v1.Pod, terms []v1.WeightedPodAffinityTerm, other *v1.Pod) {
			for _, term := range terms {
				if q.sameDomain(here, name, term.PodAffinityTerm.TopologyKey) && q.termSelects(owner, term.PodAffinityTerm, []*v1.Pod{other}) {
					sum += term.Weight
				}
			}
		}
		for _, neighbour := range v.residents(name) {
			theirs := softTermsOf(neighbour)
			for _, term := range affinityOf(neighbour) {
				theirs = append(theirs, v1.WeightedPodAffinityTerm{Weight: 1, PodAffinityTerm: term})
			}
			add(subject, own, neighbour)
			add(neighbour, theirs, subject)
		}
	}
	return liking{float64(sum)}
}

// spreadKeys puts a node that lacks a key behind all others, or level with the last.
func (v *View) spreadKeys(node *v1.Node) liking {
	if slices.ContainsFunc(v.Versions[0].Spec.TopologySpreadConstraints, func(c v1.TopologySpreadConstraint) bool {
		_, has := node.Labels[c.TopologyKey]
		return c.WhenUnsatisfiable == v1.ScheduleAnyway && !has
	}) {
		return liking{0}
	}
	return liking{1}
}

// softSpread has a measure for each constraint, and none that could be compared for a node that lacks a key.
func (v *View) softSpread(node *v1.Node) liking {
	pod := v.Versions[0]
	soft := slices.DeleteFunc(slices.Clone(pod.Spec.TopologySpreadConstraints), func(c v1.TopologySpreadConstraint) bool { return c.WhenUnsatisfiable != v1.ScheduleAnyway })
	if len(pod.Spec.TopologySpreadConstraints) == 0 && (len(pod.OwnerReferences) > 0 || v.index.hasServices) {
		// A scheduler may spread these by default.
		return nil
	}
	measures := liking{}
	for _, constraint := range soft {
		s := spread{v, constraint, soft}
		if len(constraint.MatchLabelKeys) > 0 {
			return nil
		} else if !s.eligible(quantifier{v, true}, node) {
			return liking{math.NaN()}
		}
		measures = append(measures, -float64(s.count(quantifier{v, false})[node.Labels[constraint.TopologyKey]]))
	}
	if len(measures) == 0 {
		return liking{0}
	}
	return measures
}

// What a container that asks for none counts as, so that such pods are spread too.
var leastRequests = v1.ResourceList{v1.ResourceCPU: resource.MustParse("100m"), v1.ResourceMemory: resource.MustParse("200Mi")}

// sharesUsed returns how much of a node's processor and memory the pods ask for, or nil where schedulers
// may differ on that.
func (v *View) sharesUsed(node *v1.Node, pods []*v1.Pod, least v1.ResourceList) liking {
	sum := v1.ResourceList{}
	for _, pod := range pods {
		if pod.Spec.Resources != nil || len(pod.Status.ContainerStatuses) > 0 || v.devicesTakeRoom(pod) {
			return nil
		}
		AddTo(sum, v.podTotal(pod, func(container *v1.Container) v1.ResourceList {
			asked := maps.Clone(least)
			maps.Copy(asked, container.Resources.Requests)
			return asked
		}))
	}
	var shares liking
	for _, name := range []v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory} {
		// Percentages of more than this do not fit 64 bits.
		const largest = 1e13
		used, room := sum[name], node.Status.Allocatable[name]
		if room.IsZero() || max(room.AsApproximateFloat64(), used.AsApproximateFloat64()) > largest {
			return nil
		}
		shares = append(shares, min(1, used.AsApproximateFloat64()/room.AsApproximateFloat64()))
	}
	return shares
}

func (v *View) shareFree(node *v1.Node) liking {
	used := v.sharesUsed(node, append(v.residents(node.Name), v.Versions[0]), leastRequests)
	if used == nil {
		return nil
	}
	// The second measure keeps equal means of unequal shares, which round differently, from counting as level.
	mean := 1 - (used[0]+used[1])/2
	return liking{mean, mean + used[0]/1e6}
}

// balance has two measures, since releases differ: how even the node is with the pod, and how much more than without.
func (v *View) balance(node *v1.Node) liking {
	residents, asked := v.residents(node.Name), v.RequestsOf(v.Versions[0])
	without, with := v.sharesUsed(node, residents, v1.ResourceList{}), v.sharesUsed(node, append(residents, v.Versions[0]), v1.ResourceList{})
	if asked.Cpu().IsZero() && asked.Memory().IsZero() {
		return liking{0}
	} else if with == nil || without == nil {
		return nil
	}
	uneven := func(shares liking) float64 { return math.Abs(shares[0] - shares[1]) }
	return liking{-uneven(with), uneven(without) - uneven(with)}
}

// images sets a node that has enough of the pod's images apart from one that has none. Each counts by its size,
// scaled by the share of nodes that have it, and below 23 MiB in all, or above 1000 MiB a container, size does not matter.
func (v *View) images(node *v1.Node) liking {
	spec := &v.Versions[0].Spec
	containers, sum := slices.Concat(spec.InitContainers, spec.Containers), 0.0
	var names []string
	for _, container := range containers {
		names = append(names, container.Image)
	}
	if slices.ContainsFunc(spec.Volumes, func(volume v1.Volume) bool { return volume.Image != nil }) {
		// Releases differ on whether those count.
		return nil
	}
	for _, name := range names {
		if strings.LastIndex(name, ":") <= strings.LastIndex(name, "/") {
			name += ":latest"
		}
		sizes := sizesOn(node, name)
		for i := 0; i < len(v.index.NodeNames) && len(sizes) > 0; i++ {
			// One name may stand for images of several sizes.
			for _, other := range Present(v.index.Nodes[v.index.NodeNames[i]].Versions) {
				sizes = append(sizes, sizesOn(other, name)...)
			}
		}
		if len(sizes) > 0 {
			sum += float64(max(slices.Min(sizes), 1)) / float64(len(v.index.NodeNames))
		}
	}
	switch least := (sum - 23<<20) / float64(len(names)*(1000<<20)); {
	case sum == 0:
		return liking{0, 0}
	case least < 0.02:
		return liking{math.NaN(), 0}
	}
	// No two nodes that have some are level.
	return liking{1, 1 + float64(slices.Index(v.index.NodeNames, node.Name))/1e6}
}

func sizesOn(node *v1.Node, image string) (sizes []int64) {
	for _, held := range node.Status.Images {
		if slices.Contains(held.Names, image) {
			sizes = append(sizes, held.SizeBytes)
		}
	}
	return sizes
}
