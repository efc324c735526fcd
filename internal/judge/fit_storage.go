package judge

import (
	"cmp"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

var storagePlugins = []string{"VolumeRestrictions", "NodeVolumeLimits", "VolumeBinding", "VolumeZone"}

// storageObjections names the plugin behind each kind that only one of them has.
var storageObjections = map[string]string{
	"no volume for a claim": "VolumeBinding", "a volume's node affinity": "VolumeBinding", "a volume's zone": "VolumeZone",
	"an attach limit": "NodeVolumeLimits", "a claim for one pod": "VolumeRestrictions", "a shared disk": "VolumeRestrictions",
}

func modelsStorage(p *history.Promises) bool {
	return p.Volumes && !slices.ContainsFunc(storagePlugins, func(plugin string) bool { return !slices.Contains(p.Modelled, plugin) })
}

const (
	noProvisioner = "kubernetes.io/no-provisioner"
	selectedNode  = "volume.kubernetes.io/selected-node"
	bindCompleted = "pv.kubernetes.io/bind-completed"
)

func usesStorage(pod *v1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(v v1.Volume) bool {
		return v.PersistentVolumeClaim != nil || v.Ephemeral != nil || v.ISCSI != nil || v.RBD != nil
	})
}

// claimNames includes the claims that are made for a pod's ephemeral volumes.
func claimNames(pod *v1.Pod) (names []string) {
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		} else if volume.Ephemeral != nil {
			names = append(names, pod.Name+"-"+volume.Name)
		}
	}
	return names
}

func classOf(object metav1.Object, field string) string {
	if name, annotated := object.GetAnnotations()[v1.BetaStorageClassAnnotation]; annotated {
		return name
	}
	return field
}

func (c *claimCheck) classFor(claim *v1.PersistentVolumeClaim) *storagev1.StorageClass {
	return c.index.storageClasses.named("", classOf(claim, ptr.Deref(claim.Spec.StorageClassName, ""))).At(c.revision)
}

// lackOfStorage: each claim has a volume that the node can reach, or can get one there. No other pod has a
// disk that cannot be shared, and the node can attach them all.
func (c *claimCheck) lackOfStorage() *Objection {
	var unbound []*v1.PersistentVolumeClaim
	for _, name := range claimNames(c.pod) {
		claim := c.index.volumeClaims.named(c.pod.Namespace, name).At(c.revision)
		ephemeral := slices.ContainsFunc(c.pod.Spec.Volumes, func(v v1.Volume) bool { return v.Ephemeral != nil && c.pod.Name+"-"+v.Name == name })
		if claim == nil || claim.DeletionTimestamp != nil || claim.Status.Phase == v1.ClaimLost || ephemeral && !metav1.IsControlledBy(claim, c.pod) {
			return &Objection{"a missing volume claim", "it has no claim " + name}
		}
		switch class := c.classFor(claim); {
		case claim.Spec.VolumeName != "" && metav1.HasAnnotation(claim.ObjectMeta, bindCompleted):
			if found := c.outOfReach(claim); found != nil {
				return found
			}
		case claim.Spec.VolumeName != "" || class == nil || ptr.Deref(class.VolumeBindingMode, "") != storagev1.VolumeBindingWaitForFirstConsumer:
			return &Objection{"an unbound volume claim", "its claim " + name + " has no volume"}
		case slices.Contains(unbound, claim):
			c.doubt = true
		default:
			unbound = append(unbound, claim)
		}
		if slices.Contains(claim.Spec.AccessModes, v1.ReadWriteOncePod) {
			if found := c.otherUser(name); found != nil {
				return found
			}
		}
	}
	chosen, found := c.chooseVolumes(unbound)
	return cmp.Or(found, c.sharedDisk(c.Site), c.tooManyAttached(chosen))
}

func (c *claimCheck) outOfReach(claim *v1.PersistentVolumeClaim) *Objection {
	switch volume := c.index.volumes.named("", claim.Spec.VolumeName).At(c.revision); {
	case volume == nil:
		return &Objection{"a missing volume", "the volume of its claim " + claim.Name + " does not exist"}
	case !reaches(c.node, volume):
		return &Objection{"a volume's node affinity", "the node cannot reach the volume of its claim " + claim.Name}
	case !inZoneOf(c.node, volume) && (c.Strict || namesClaim(c.Subject.First, claim.Name)):
		return &Objection{"a volume's zone", "the node is not in the zone of the volume of its claim " + claim.Name}
	}
	return nil
}

func reaches(node *v1.Node, volume *v1.PersistentVolume) bool {
	affinity := volume.Spec.NodeAffinity
	return affinity == nil || affinity.Required == nil || selectsNode(affinity.Required, node)
}

// zoneLabels holds each label that puts a volume in a zone or region, with the present name for it.
var zoneLabels = [][2]string{
	{v1.LabelTopologyZone, v1.LabelTopologyZone}, {v1.LabelFailureDomainBetaZone, v1.LabelTopologyZone},
	{v1.LabelTopologyRegion, v1.LabelTopologyRegion}, {v1.LabelFailureDomainBetaRegion, v1.LabelTopologyRegion},
}

// inZoneOf takes a node with none of those labels to be in a cluster of one zone.
func inZoneOf(node *v1.Node, volume *v1.PersistentVolume) bool {
	return !slices.ContainsFunc(zoneLabels, func(label [2]string) bool { return metav1.HasLabel(node.ObjectMeta, label[0]) }) ||
		!slices.ContainsFunc(zoneLabels, func(label [2]string) bool {
			zones := strings.Split(volume.Labels[label[0]], "__")
			return !slices.Contains(zones, "") && !slices.Contains(zones, cmp.Or(node.Labels[label[0]], node.Labels[label[1]]))
		})
}

// chooseVolumes gives each claim, from the smallest up, the smallest volume that suits it. The others must be provisioned.
func (c *claimCheck) chooseVolumes(claims []*v1.PersistentVolumeClaim) (chosen []*v1.PersistentVolume, found *Objection) {
	slices.SortStableFunc(claims, func(a, b *v1.PersistentVolumeClaim) int {
		return a.Spec.Resources.Requests.Storage().Cmp(*b.Spec.Resources.Requests.Storage())
	})
	for i, claim := range claims {
		node, selected := claim.Annotations[selectedNode]
		candidates := slices.DeleteFunc(c.index.volumes.at(c.revision), func(volume *v1.PersistentVolume) bool {
			return selected || slices.Contains(chosen, volume) || volume.DeletionTimestamp != nil || !volumeSuits(volume, claim) || !reaches(c.node, volume) ||
				volume.Spec.ClaimRef == nil && volume.Status.Phase != v1.VolumeAvailable || volume.Spec.ClaimRef != nil && !setAsideFor(volume, claim)
		})
		// Which of several is taken decides what is left for the next claim, and one that is set aside may not suit.
		c.doubt = c.doubt || len(candidates) > 1 && i < len(claims)-1 ||
			slices.ContainsFunc(c.index.volumes.at(c.revision), func(volume *v1.PersistentVolume) bool { return setAsideFor(volume, claim) })
		if len(candidates) > 0 {
			chosen = append(chosen, slices.MinFunc(candidates, func(a, b *v1.PersistentVolume) int { return a.Spec.Capacity.Storage().Cmp(*b.Spec.Capacity.Storage()) }))
			// A volume's zone labels are documented to count only once it is bound.
			c.doubt = c.doubt || !inZoneOf(c.node, chosen[len(chosen)-1])
		} else if selected && node != c.Name || !c.canProvision(claim) {
			found = &Objection{"no volume for a claim", "its claim " + claim.Name + " can get no volume there"}
		}
	}
	return chosen, found
}

func setAsideFor(volume *v1.PersistentVolume, claim *v1.PersistentVolumeClaim) bool {
	ref := volume.Spec.ClaimRef
	return ref != nil && ref.Namespace == claim.Namespace && ref.Name == claim.Name && (ref.UID == "" || ref.UID == claim.UID)
}

func volumeSuits(volume *v1.PersistentVolume, claim *v1.PersistentVolumeClaim) bool {
	has, wants := &volume.Spec, &claim.Spec
	return classOf(volume, has.StorageClassName) == classOf(claim, ptr.Deref(wants.StorageClassName, "")) &&
		has.Capacity.Storage().Cmp(*wants.Resources.Requests.Storage()) >= 0 &&
		ptr.Deref(has.VolumeMode, v1.PersistentVolumeFilesystem) == ptr.Deref(wants.VolumeMode, v1.PersistentVolumeFilesystem) &&
		(wants.Selector == nil || selects(wants.Selector, volume.Labels)) &&
		!slices.ContainsFunc(wants.AccessModes, func(mode v1.PersistentVolumeAccessMode) bool { return !slices.Contains(has.AccessModes, mode) })
}

func (c *claimCheck) canProvision(claim *v1.PersistentVolumeClaim) bool {
	class, size := c.classFor(claim), claim.Spec.Resources.Requests.Storage()
	allowed := len(class.AllowedTopologies) == 0 || slices.ContainsFunc(class.AllowedTopologies, func(term v1.TopologySelectorTerm) bool {
		return len(term.MatchLabelExpressions) > 0 && !slices.ContainsFunc(term.MatchLabelExpressions, func(r v1.TopologySelectorLabelRequirement) bool {
			return !meets(c.node.Labels, r.Key, string(v1.NodeSelectorOpIn), r.Values)
		})
	})
	driver := c.index.csiDrivers.named("", class.Provisioner).At(c.revision)
	roomy := driver == nil || !ptr.Deref(driver.Spec.StorageCapacity, false) || slices.ContainsFunc(c.index.capacities.at(c.revision), func(room *storagev1.CSIStorageCapacity) bool {
		largest := cmp.Or(room.MaximumVolumeSize, room.Capacity)
		return room.StorageClassName == class.Name && selects(room.NodeTopology, c.node.Labels) && largest != nil && largest.Cmp(*size) >= 0
	})
	return class.Provisioner != noProvisioner && allowed && roomy
}
