package invariants

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/internal/apifields"
)

func claimNames(pod *v1.Pod) []string {
	var names []string
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		}
	}
	return names
}

// volumeObjection: each of the pod's claims is bound to a volume that the node can reach,
// and no other pod has a claim that is for one pod only.
func (v *view) volumeObjection(node string) *objection {
	for _, name := range claimNames(v.subject.first) {
		claims := v.index.volumeClaims[v.subject.first.Namespace+"/"+name].during(v.from.Revision, v.to.Revision)
		bound := slices.DeleteFunc(slices.Clone(claims), func(claim *v1.PersistentVolumeClaim) bool { return claim == nil || claim.Spec.VolumeName == "" })
		if len(bound) == 0 {
			return &objection{"an unbound volume claim", "its claim " + name + " has no volume"}
		}
		outOfReach := against(v, bound, func(claim *v1.PersistentVolumeClaim) bool {
			return against(v, present(v.index.volumes[claim.Spec.VolumeName].during(v.from.Revision, v.to.Revision)), func(volume *v1.PersistentVolume) bool {
				affinity := volume.Spec.NodeAffinity
				// A volume of an old in-tree kind has its topology keys renamed for the driver that serves it.
				return affinity != nil && affinity.Required != nil && apifields.Undecided(&volume.Spec) == "" && against(v, present(v.nodeVersions(node)), func(n *v1.Node) bool { return !selectsNode(affinity.Required, n) })
			})
		})
		if outOfReach {
			return &objection{"a volume's node affinity", "the node cannot reach the volume of its claim " + name}
		}
		if !against(v, present(claims), func(claim *v1.PersistentVolumeClaim) bool {
			return slices.Contains(claim.Spec.AccessModes, v1.ReadWriteOncePod)
		}) {
			continue
		}
		for _, other := range v.index.nodeNames {
			for _, o := range v.occupants(other) {
				shares := o.pod.first.Namespace == v.subject.first.Namespace && slices.Contains(claimNames(o.pod.first), name)
				if shares && v.hinders(o, mutual) && !slices.Contains(v.nodeVersions(other), nil) {
					return &objection{"a claim for one pod", "pod " + o.pod.String() + " has its ReadWriteOncePod claim " + name}
				}
			}
		}
	}
	return nil
}
