package judge

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge/apifields"
)

// volumeObjection judges a bind, by which the scheduler has set everything up: each of the pod's claims is
// bound to a volume that the node can reach and attach, and no other pod has a disk that cannot be shared.
func (v *View) volumeObjection(node string) *Objection {
	here := Site{node, Present(v.NodeVersions(node)), v.Occupants(node)}
	for _, name := range claimNames(v.Subject.First) {
		claims := v.index.volumeClaims.named(v.Subject.First.Namespace, name).During(v.From.Revision, v.To.Revision)
		bound := slices.DeleteFunc(slices.Clone(claims), func(claim *v1.PersistentVolumeClaim) bool { return claim == nil || claim.Spec.VolumeName == "" })
		fails := func(test func(*v1.Node, *v1.PersistentVolume) bool) bool {
			return Against(v, bound, func(claim *v1.PersistentVolumeClaim) bool {
				return Against(v, Present(v.index.volumes.named("", claim.Spec.VolumeName).During(v.From.Revision, v.To.Revision)), func(volume *v1.PersistentVolume) bool {
					// A volume of an old in-tree kind has its topology keys renamed for the driver that serves it.
					return apifields.Undecided(&volume.Spec) == "" && Against(v, here.Versions, func(n *v1.Node) bool { return !test(n, volume) })
				})
			})
		}
		switch {
		case len(bound) == 0:
			return &Objection{"an unbound volume claim", "its claim " + name + " has no volume"}
		case fails(reaches):
			return &Objection{"a volume's node affinity", "the node cannot reach the volume of its claim " + name}
		case modelsStorage(&v.Promises) && len(bound) == len(claims) && (v.Strict || namesClaim(v.Subject.First, name)) && fails(inZoneOf):
			return &Objection{"a volume's zone", "the node is not in the zone of the volume of its claim " + name}
		}
		if Against(v, Present(claims), func(claim *v1.PersistentVolumeClaim) bool {
			return slices.Contains(claim.Spec.AccessModes, v1.ReadWriteOncePod)
		}) {
			if found := v.otherUser(name); found != nil {
				return found
			}
		}
	}
	if !modelsStorage(&v.Promises) {
		return v.sharedDisk(here)
	}
	return cmp.Or(v.sharedDisk(here), v.pastAttachLimit(here))
}

// namesClaim is false for the claim of an ephemeral volume, whose zone labels upstream has chosen not to read.
func namesClaim(pod *v1.Pod, claim string) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(volume v1.Volume) bool {
		return volume.PersistentVolumeClaim != nil && volume.PersistentVolumeClaim.ClaimName == claim
	})
}

// otherUser objects if another pod has one of the subject's claims.
func (v *View) otherUser(claim string) *Objection {
	for _, node := range v.index.NodeNames {
		for _, o := range v.Occupants(node) {
			shares := o.pod.First.Namespace == v.Subject.First.Namespace && slices.Contains(claimNames(o.pod.First), claim)
			if shares && v.hinders(o, mutual) && Against(v, v.NodeVersions(node), func(n *v1.Node) bool { return n != nil }) {
				return &Objection{"a claim for one pod", "pod " + o.pod.String() + " has its ReadWriteOncePod claim " + claim}
			}
		}
	}
	return nil
}

// checkChosenVolumes: a volume that the scheduler sets aside for a claim was free, and suits that claim.
func (c *Case) checkChosenVolumes() {
	for _, revision := range c.index.claimWrites {
		write := c.Writes[revision-1]
		old, _ := write.Old.(*v1.PersistentVolume)
		next, _ := write.New.(*v1.PersistentVolume)
		if write.By != history.ByScheduler || old == nil || next == nil || next.Spec.ClaimRef == nil {
			continue
		}
		ref := next.Spec.ClaimRef
		suits := func(claim *v1.PersistentVolumeClaim) bool {
			return setAsideFor(old, claim) || old.Spec.ClaimRef == nil && setAsideFor(next, claim) && volumeSuits(old, claim)
		}
		if slices.ContainsFunc(Present(c.index.volumeClaims.named(ref.Namespace, ref.Name).During(0, revision)), suits) {
			c.Holds()
		} else {
			c.Violated("a volume that does not suit its claim", "volume %s was set aside for claim %s/%s, but was taken or does not suit it", next.Name, ref.Namespace, ref.Name)
		}
	}
}
