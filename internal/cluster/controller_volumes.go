package cluster

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

// This file plays the volume controller and a provisioner. Without them a pod with a
// claim would wait in PreBind.

var (
	volumes        = schema.GroupResource{Resource: "persistentvolumes"}
	volumeClaims   = schema.GroupResource{Resource: "persistentvolumeclaims"}
	csiNodes       = schema.GroupResource{Group: "storage.k8s.io", Resource: "csinodes"}
	storageClasses = schema.GroupResource{Group: "storage.k8s.io", Resource: "storageclasses"}
)

const (
	selectedNodeAnnotation  = "volume.kubernetes.io/selected-node"
	bindCompletedAnnotation = "pv.kubernetes.io/bind-completed"
	noProvisioner           = "kubernetes.io/no-provisioner"
)

// registerNode gives a new node a CSINode of its own, as its kubelet does. That event, and not
// the node's, wakes a pod that volume limits held back. It matters to nothing else, so it
// happens only in a cluster that has had a CSINode.
func (k *controllers) registerNode(node *v1.Node) {
	t := k.cluster.table(csiNodes)
	next := &storagev1.CSINode{ObjectMeta: metav1.ObjectMeta{Name: node.Name}}
	if old, ok := t.objects[keyOf(node)].(*storagev1.CSINode); ok {
		k.cluster.commit(t, old, nil, history.ByController)
		next.Spec = old.Spec
	}
	_, _ = k.cluster.create(t, next, history.ByController) // The name is free, and nothing is validated.
}

func (k *controllers) syncVolumes() {
	c := k.cluster
	for _, object := range c.table(volumeClaims).list("") {
		if claim := object.(*v1.PersistentVolumeClaim); claim.Status.Phase != v1.ClaimBound && claim.DeletionTimestamp == nil {
			if volume := k.volumeFor(claim); volume != nil {
				k.bindVolume(volume, claim)
			}
		}
	}
	for _, object := range c.table(volumes).list("") {
		volume := object.(*v1.PersistentVolume)
		next, owner := *volume, volume.Spec.ClaimRef
		if owner == nil || owner.UID == "" {
			next.Status.Phase = v1.VolumeAvailable
		} else if claim, _ := c.table(volumeClaims).objects[key{owner.Namespace, owner.Name}].(*v1.PersistentVolumeClaim); claim == nil || claim.UID != owner.UID {
			next.Status.Phase = v1.VolumeReleased
		} else if claim.Spec.VolumeName != volume.Name && claim.Spec.VolumeName != "" {
			// The claim got another volume first.
			next.Spec.ClaimRef, next.Status.Phase = nil, v1.VolumeAvailable
		}
		if !same(volume, &next) {
			c.commit(c.table(volumes), volume, &next, history.ByController)
		}
	}
}

// volumeFor returns the volume that was set aside for a claim, or else one that it may
// take now, provisioned if need be.
func (k *controllers) volumeFor(claim *v1.PersistentVolumeClaim) *v1.PersistentVolume {
	c := k.cluster
	className := ptr.Deref(claim.Spec.StorageClassName, "")
	class, _ := c.table(storageClasses).objects[key{name: className}].(*storagev1.StorageClass)
	waits := class != nil && *class.VolumeBindingMode == storagev1.VolumeBindingWaitForFirstConsumer
	var free *v1.PersistentVolume
	for _, object := range c.table(volumes).list("") {
		volume := object.(*v1.PersistentVolume)
		owner, named := volume.Spec.ClaimRef, claim.Spec.VolumeName == volume.Name
		if claim.Spec.VolumeName != "" && !named {
			continue
		}
		if owner != nil && owner.Namespace == claim.Namespace && owner.Name == claim.Name && (owner.UID == "" || owner.UID == claim.UID) {
			return volume
		}
		suits := volume.Spec.StorageClassName == className && volume.Spec.Capacity.Storage().Cmp(*claim.Spec.Resources.Requests.Storage()) >= 0 &&
			!slices.ContainsFunc(claim.Spec.AccessModes, func(mode v1.PersistentVolumeAccessMode) bool { return !slices.Contains(volume.Spec.AccessModes, mode) })
		if free == nil && owner == nil && suits && (!waits || named) {
			free = volume
		}
	}
	node := claim.Annotations[selectedNodeAnnotation]
	if free != nil || class == nil || class.Provisioner == noProvisioner || claim.Spec.VolumeName != "" || waits && node == "" {
		return free
	}
	return k.provision(claim, class, node)
}

func (k *controllers) provision(claim *v1.PersistentVolumeClaim, class *storagev1.StorageClass, node string) *v1.PersistentVolume {
	name := "pvc-" + string(claim.UID)
	volume := &v1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.PersistentVolumeSpec{
		StorageClassName: class.Name, AccessModes: claim.Spec.AccessModes, Capacity: claim.Spec.Resources.Requests.DeepCopy(), ClaimRef: referenceTo(claim),
		PersistentVolumeSource: v1.PersistentVolumeSource{CSI: &v1.CSIPersistentVolumeSource{Driver: class.Provisioner, VolumeHandle: name}},
	}}
	if chosen := k.cluster.table(nodes).objects[key{name: node}]; chosen != nil && chosen.GetLabels()[v1.LabelHostname] != "" {
		volume.Spec.NodeAffinity = &v1.VolumeNodeAffinity{Required: &v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{{
			MatchExpressions: []v1.NodeSelectorRequirement{{Key: v1.LabelHostname, Operator: v1.NodeSelectorOpIn, Values: []string{chosen.GetLabels()[v1.LabelHostname]}}},
		}}}}
	}
	if _, err := k.cluster.create(k.cluster.table(volumes), volume, history.ByController); err != nil {
		return nil
	}
	return volume
}

func referenceTo(claim *v1.PersistentVolumeClaim) *v1.ObjectReference {
	return &v1.ObjectReference{APIVersion: "v1", Kind: "PersistentVolumeClaim", Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID}
}

func (k *controllers) bindVolume(volume *v1.PersistentVolume, claim *v1.PersistentVolumeClaim) {
	c := k.cluster
	nextVolume, nextClaim := *volume, *claim
	nextVolume.Spec.ClaimRef, nextVolume.Status.Phase = referenceTo(claim), v1.VolumeBound
	c.commit(c.table(volumes), volume, &nextVolume, history.ByController)
	nextClaim.Spec.VolumeName, nextClaim.Annotations = volume.Name, withKey(claim.Annotations, bindCompletedAnnotation, "yes")
	nextClaim.Status = v1.PersistentVolumeClaimStatus{Phase: v1.ClaimBound, AccessModes: volume.Spec.AccessModes, Capacity: volume.Spec.Capacity}
	c.commit(c.table(volumeClaims), claim, &nextClaim, history.ByController)
}
