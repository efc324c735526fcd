package generate

import (
	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

const (
	storageClass = "disk"
	csiDriver    = "disk.example.com"
)

// Claims and volumes take their names from a few, and a second creation does nothing.
var volumes = &feature{
	percent: 10,
	needs:   needsExtra("volumes"),
	setup:   []func(*generator) scenario.Step{(*generator).createStorageClass, func(g *generator) scenario.Step { return g.createVolumeClaim("v0") }},
	pod: func(g *generator, pod *v1.Pod) {
		if claim := pick(g, "v0", "v0", "v1", ""); claim != "" {
			pod.Spec.Volumes = []v1.Volume{{Name: claim, VolumeSource: v1.VolumeSource{PersistentVolumeClaim: &v1.PersistentVolumeClaimVolumeSource{ClaimName: claim}}}}
		}
	},
	moves: []move{
		{weight: 6, do: func(g *generator) scenario.Step { return g.createVolumeClaim("v1") }},
		{weight: 9, do: (*generator).createVolume},
		{weight: 3, when: hasNodes, do: func(g *generator) scenario.Step {
			node := g.someNode()
			return create(&storagev1.CSINode{ObjectMeta: metav1.ObjectMeta{Name: node}, Spec: storagev1.CSINodeSpec{Drivers: []storagev1.CSINodeDriver{{
				Name: csiDriver, NodeID: node, Allocatable: &storagev1.VolumeNodeResources{Count: ptr.To(pick[int32](g, 1, 1, 2, 0))},
			}}}})
		}},
		relabelNode,
	},
}

func (g *generator) createStorageClass() scenario.Step {
	return create(&storagev1.StorageClass{
		ObjectMeta:        metav1.ObjectMeta{Name: storageClass},
		Provisioner:       pick(g, csiDriver, "kubernetes.io/no-provisioner"),
		VolumeBindingMode: ptr.To(pick(g, storagev1.VolumeBindingWaitForFirstConsumer, storagev1.VolumeBindingWaitForFirstConsumer, storagev1.VolumeBindingImmediate)),
	})
}

func (g *generator) accessModes() []v1.PersistentVolumeAccessMode {
	return []v1.PersistentVolumeAccessMode{pick(g, v1.ReadWriteOnce, v1.ReadWriteOnce, v1.ReadWriteOncePod)}
}

func (g *generator) createVolumeClaim(name string) scenario.Step {
	return create(&v1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.PersistentVolumeClaimSpec{
		StorageClassName: ptr.To(storageClass), AccessModes: g.accessModes(),
		Resources: v1.VolumeResourceRequirements{Requests: v1.ResourceList{v1.ResourceStorage: g.quantity("1Gi", "1Gi", "2Gi")}},
	}})
}

func (g *generator) createVolume() scenario.Step {
	name := pick(g, "pv0", "pv1", "pv2")
	volume := &v1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.PersistentVolumeSpec{
		StorageClassName: storageClass, AccessModes: g.accessModes(), Capacity: v1.ResourceList{v1.ResourceStorage: g.quantity("2Gi", "1Gi")},
		PersistentVolumeSource: v1.PersistentVolumeSource{CSI: &v1.CSIPersistentVolumeSource{Driver: csiDriver, VolumeHandle: name}},
	}}
	only := func(key, value string) *v1.VolumeNodeAffinity {
		return &v1.VolumeNodeAffinity{Required: &v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{{
			MatchExpressions: []v1.NodeSelectorRequirement{{Key: key, Operator: v1.NodeSelectorOpIn, Values: []string{value}}},
		}}}}
	}
	switch g.Intn(4) {
	case 1:
		volume.Spec.NodeAffinity = only(v1.LabelHostname, g.someNode())
	case 2:
		volume.Spec.NodeAffinity = only(v1.LabelTopologyZone, g.zone())
	case 3:
		volume.Labels = map[string]string{v1.LabelTopologyZone: g.zone()}
	}
	return create(volume)
}
