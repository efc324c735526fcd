package cluster

import (
	"cmp"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// This file plays the controllers that make a pod's claims from templates, for devices and for
// ephemeral volumes, and the garbage collector that removes them with the pod.

var claimTemplates = schema.GroupResource{Group: resourcev1.GroupName, Resource: "resourceclaimtemplates"}

func (k *controllers) observeTemplates(write history.Write) {
	c := k.cluster
	switch old, _ := write.Old.(*v1.Pod); {
	case old != nil && write.New == nil:
		k.collectClaims(old)
	case write.Resource == pods.Resource && old == nil:
		k.makeClaimsSoon(write.New.(*v1.Pod))
	case write.Resource == claimTemplates.Resource && write.Old == nil, write.Resource == volumeClaims.Resource && write.New == nil:
		// A pod may have been waiting for the template, or for the name of its claim to be free.
		for _, object := range c.table(pods).list(cmp.Or(write.New, write.Old).GetNamespace()) {
			k.makeClaimsSoon(object.(*v1.Pod))
		}
	}
}

func usesTemplates(pod *v1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.ResourceClaims, func(use v1.PodResourceClaim) bool { return use.ResourceClaimTemplateName != nil }) ||
		slices.ContainsFunc(pod.Spec.Volumes, func(volume v1.Volume) bool { return volume.Ephemeral != nil })
}

// makeClaimsSoon leaves a bound pod alone: it has had its claims, even if a dump lacks them.
func (k *controllers) makeClaimsSoon(pod *v1.Pod) {
	if pod.Spec.NodeName == "" && usesTemplates(pod) {
		later(k.quick, k.cluster.table(pods), pod, k.makeClaims)
	}
}

func (k *controllers) makeClaims(pod *v1.Pod) {
	if isDone(pod) {
		return
	}
	c := k.cluster
	for _, volume := range pod.Spec.Volumes {
		if volume.Ephemeral != nil {
			template := volume.Ephemeral.VolumeClaimTemplate.DeepCopy()
			claim := &v1.PersistentVolumeClaim{ObjectMeta: ownedBy(pod, template.ObjectMeta), Spec: template.Spec}
			claim.Name = pod.Name + "-" + volume.Name
			// The name may be taken, and then the pod waits, as on a real cluster.
			_, _ = c.create(c.table(volumeClaims), claim, history.ByController)
		}
	}
	next := *pod
	for _, use := range pod.Spec.ResourceClaims {
		template, _ := c.table(claimTemplates).objects[key{pod.Namespace, ptr.Deref(use.ResourceClaimTemplateName, "")}].(*resourcev1.ResourceClaimTemplate)
		isMine := func(status v1.PodResourceClaimStatus) bool { return status.Name == use.Name }
		i := slices.IndexFunc(pod.Status.ResourceClaimStatuses, isMine)
		if template == nil || i >= 0 && k.hasClaim(pod, pod.Status.ResourceClaimStatuses[i]) {
			continue
		}
		spec := template.Spec.DeepCopy()
		claim := &resourcev1.ResourceClaim{ObjectMeta: ownedBy(pod, spec.ObjectMeta), Spec: spec.Spec}
		claim.GenerateName = fmt.Sprintf("%.57s", pod.Name+"-"+use.Name) + "-"
		claim.Annotations = withKey(claim.Annotations, "resource.kubernetes.io/pod-claim-name", use.Name)
		if _, err := c.create(c.table(deviceClaims), claim, history.ByController); err == nil {
			others := slices.DeleteFunc(slices.Clone(next.Status.ResourceClaimStatuses), isMine)
			next.Status.ResourceClaimStatuses = append(others, v1.PodResourceClaimStatus{Name: use.Name, ResourceClaimName: &claim.Name})
		}
	}
	if !same(&pod.Status, &next.Status) {
		c.commit(c.table(pods), pod, &next, history.ByController)
	}
}

// hasClaim is also true of a status that names none, which says that none is needed.
func (k *controllers) hasClaim(pod *v1.Pod, status v1.PodResourceClaimStatus) bool {
	return status.ResourceClaimName == nil || k.cluster.table(deviceClaims).objects[key{pod.Namespace, *status.ResourceClaimName}] != nil
}

func ownedBy(pod *v1.Pod, template metav1.ObjectMeta) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: pod.Namespace, Labels: template.Labels, Annotations: template.Annotations,
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(pod, v1.SchemeGroupVersion.WithKind("Pod"))},
	}
}

// collectClaims deletes the claims that a pod owned, those that a scheduler made for it too.
func (k *controllers) collectClaims(pod *v1.Pod) {
	c := k.cluster
	for _, t := range []*table{c.table(volumeClaims), c.table(deviceClaims)} {
		for _, claim := range t.list(pod.Namespace) {
			if metav1.IsControlledBy(claim, pod) {
				later(k.quick, t, claim, func(claim scenario.Object) {
					_, _ = c.delete(t, keyOf(claim), metav1.DeleteOptions{}, history.ByController) // It exists.
				})
			}
		}
	}
}
