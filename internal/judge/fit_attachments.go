package judge

import (
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// disk is a volume as a node attaches it. A claim that has no volume yet has its own name as the handle.
type disk struct{ driver, handle string }

func diskOf(volume *v1.PersistentVolume) disk {
	if volume == nil || volume.Spec.CSI == nil {
		return disk{}
	}
	return disk{volume.Spec.CSI.Driver, volume.Spec.CSI.VolumeHandle}
}

func attachLimit(node *storagev1.CSINode, driver string) int {
	if node != nil {
		for _, d := range node.Spec.Drivers {
			if d.Name == driver && d.Allocatable != nil && d.Allocatable.Count != nil {
				return int(*d.Allocatable.Count)
			}
		}
	}
	return math.MaxInt
}

// overLimit returns a driver that has more disks than it allows once the wanted ones are attached too, or "".
func overLimit(attached, wanted []disk, limit func(driver string) int) string {
	for _, next := range wanted {
		if next.driver == "" || slices.Contains(attached, next) {
			continue
		}
		same := sets.New(slices.DeleteFunc(slices.Concat(attached, wanted), func(d disk) bool { return d.driver != next.driver })...)
		if same.Len() > limit(next.driver) {
			return next.driver
		}
	}
	return ""
}

// tooManyAttached takes the volumes that the subject's unbound claims would get.
func (c *claimCheck) tooManyAttached(chosen []*v1.PersistentVolume) *Objection {
	node := c.index.csiNodes.named("", c.Name).At(c.revision)
	if node == nil {
		return nil
	}
	wanted := c.disksOf(c.pod)
	var attached, lingering []disk
	for _, o := range c.Site.Occupants {
		if c.hinders(o, Certain) {
			attached = append(attached, c.disksOf(o.Versions[0])...)
			// One that may not be there would save the subject a disk that they share.
			shares := slices.ContainsFunc(c.disksOf(o.Versions[0]), func(d disk) bool { return slices.Contains(wanted, d) })
			c.doubt = c.doubt || !c.understood(o.Versions[0]) && len(o.Versions[0].Spec.Volumes) > 0 || shares && o.Presence < Certain
		} else {
			// The subject may share a disk with it, and so add none.
			c.doubt = c.doubt || usesStorage(o.Versions[0])
		}
	}
	for _, attachment := range c.index.attachments.at(c.revision) {
		if name := attachment.Spec.Source.PersistentVolumeName; attachment.Spec.NodeName == c.Name && name != nil {
			lingering = append(lingering, diskOf(c.index.volumes.named("", *name).At(c.revision)))
		}
	}
	for _, volume := range chosen {
		c.doubt = c.doubt || !slices.ContainsFunc(wanted, func(d disk) bool { return d.driver == diskOf(volume).driver })
	}
	if driver := overLimit(append(attached, lingering...), wanted, func(driver string) int { return attachLimit(node, driver) }); driver != "" {
		return &Objection{"an attach limit", "that takes the node past the number of volumes that " + driver + " allows"}
	}
	return nil
}

func (c *claimCheck) disksOf(pod *v1.Pod) (disks []disk) {
	for _, name := range claimNames(pod) {
		claim := c.index.volumeClaims.named(pod.Namespace, name).At(c.revision)
		if claim == nil {
			continue
		}
		if volume := c.index.volumes.named("", claim.Spec.VolumeName).At(c.revision); volume != nil {
			disks = append(disks, diskOf(volume))
		} else if class := c.classFor(claim); class != nil {
			disks = append(disks, disk{class.Provisioner, claim.Namespace + "/" + name})
		}
	}
	return disks
}

// pastAttachLimit is the limit as it is judged at a bind, when each of the subject's claims has its volume.
func (v *View) pastAttachLimit(s Site) *Objection {
	nodes := v.index.csiNodes.named("", s.Name).During(v.From.Revision, v.To.Revision)
	disksOf := func(pod *v1.Pod, throughout bool) (disks []disk) {
		for _, name := range claimNames(pod) {
			claims := v.index.volumeClaims.named(pod.Namespace, name).During(v.From.Revision, v.To.Revision)
			if claim := claims[len(claims)-1]; claim != nil && (!throughout || !slices.Contains(claims, nil)) {
				disks = append(disks, diskOf(v.index.volumes.named("", claim.Spec.VolumeName).At(v.To.Revision)))
			}
		}
		return disks
	}
	var attached []disk
	wanted := disksOf(v.Subject.First, false)
	for _, o := range s.Occupants {
		if o.Presence == Certain {
			attached = append(attached, disksOf(o.pod.First, o.pod.Bind == nil)...)
		}
		wanted = slices.DeleteFunc(wanted, func(d disk) bool { return slices.Contains(disksOf(o.pod.First, false), d) })
	}
	driver := overLimit(attached, wanted, func(driver string) (most int) {
		for _, node := range nodes {
			most = max(most, attachLimit(node, driver))
		}
		return most
	})
	if driver == "" {
		return nil
	}
	return &Objection{"an attach limit", "that takes the node past the number of volumes that " + driver + " allows"}
}

// sharedDisk: two pods on a node share a block device only if both just read it.
func (v *View) sharedDisk(s Site) *Objection {
	for _, own := range v.Subject.First.Spec.Volumes {
		clashes := func(other v1.Volume) bool {
			if a, b := own.ISCSI, other.ISCSI; a != nil && b != nil {
				return a.IQN == b.IQN && (!a.ReadOnly || !b.ReadOnly)
			}
			a, b := own.RBD, other.RBD
			return a != nil && b != nil && a.RBDPool == b.RBDPool && a.RBDImage == b.RBDImage && (!a.ReadOnly || !b.ReadOnly) && sets.New(a.CephMonitors...).HasAny(b.CephMonitors...)
		}
		for _, o := range s.Occupants {
			if v.hinders(o, mutual) && slices.ContainsFunc(o.pod.First.Spec.Volumes, clashes) {
				return &Objection{"a shared disk", "pod " + o.pod.String() + " has the disk of its volume " + own.Name}
			}
		}
	}
	return nil
}
