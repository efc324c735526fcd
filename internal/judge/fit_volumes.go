package judge

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/internal/judge/apifields"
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
func (v *View) volumeObjection(node string) *Objection {
	for _, name := range claimNames(v.Subject.First) {
		claims := v.index.volumeClaims[v.Subject.First.Namespace+"/"+name].During(v.From.Revision, v.To.Revision)
		bound := slices.DeleteFunc(slices.Clone(claims), func(claim *v1.PersistentVolumeClaim) bool { return claim == nil || claim.Spec.VolumeName == "" })
		if len(bound) == 0 {
			return &Objection{"an unbound volume claim", "its claim " + name + " has no volume"}
		}
		outOfReach := Against(v, bound, func(claim *v1.PersistentVolumeClaim) bool {
			return Against(v, Present(v.index.volumes[claim.Spec.VolumeName].During(v.From.Revision, v.To.Revision)), func(volume *v1.PersistentVolume) bool {
				affinity := volume.Spec.NodeAffinity
				// A volume of an old in-tree kind has its topology keys renamed for the driver that serves it.
				return affinity != nil && affinity.Required != nil && apifields.Undecided(&volume.Spec) == "" && Against(v, Present(v.NodeVersions(node)), func(n *v1.Node) bool { return !selectsNode(affinity.Required, n) })
			})
		})
		if outOfReach {
			return &Objection{"a volume's node affinity", "the node cannot reach the volume of its claim " + name}
		}
		if !Against(v, Present(claims), func(claim *v1.PersistentVolumeClaim) bool {
			return slices.Contains(claim.Spec.AccessModes, v1.ReadWriteOncePod)
		}) {
			continue
		}
		for _, other := range v.index.NodeNames {
			for _, o := range v.Occupants(other) {
				shares := o.pod.First.Namespace == v.Subject.First.Namespace && slices.Contains(claimNames(o.pod.First), name)
				if shares && v.hinders(o, mutual) && !slices.Contains(v.NodeVersions(other), nil) {
					return &Objection{"a claim for one pod", "pod " + o.pod.String() + " has its ReadWriteOncePod claim " + name}
				}
			}
		}
	}
	return nil
}
