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
var volumes = &Feature{
	Percent: 10,
	needs:   needsExtra("volumes"),
	Setup: []func(*Generator) scenario.Step{
		(*Generator).createStorageClass,
		func(g *Generator) scenario.Step { return g.createVolumeClaim("v0") },
		func(g *Generator) scenario.Step { return g.createVolumeClaim("v1") },
	},
	Pod: func(g *Generator, pod *v1.Pod) {
		for _, claim := range Pick(g, []string{"v0"}, []string{"v1"}, []string{"v0"}, []string{"v1"}, []string{"v2"}, []string{"v0", "v1"}, nil) {
			pod.Spec.Volumes = append(pod.Spec.Volumes, v1.Volume{Name: claim, VolumeSource: v1.VolumeSource{PersistentVolumeClaim: &v1.PersistentVolumeClaimVolumeSource{ClaimName: claim}}})
		}
		if g.OneIn(8) {
			disk := &v1.ISCSIVolumeSource{TargetPortal: "disk.example.com", IQN: "iqn.2001-04.com.example:disk", ISCSIInterface: "default", ReadOnly: g.OneIn(2)}
			pod.Spec.Volumes = append(pod.Spec.Volumes, v1.Volume{Name: "disk", VolumeSource: v1.VolumeSource{ISCSI: disk}})
		}
	},
	Moves: []Move{
		{Weight: 3, Do: func(g *Generator) scenario.Step { return g.createVolumeClaim("v2") }},
		{Weight: 10, Do: (*Generator).createVolume},
		{Weight: 6, When: hasNodes, Do: (*Generator).limitAttachments},
		{Weight: 2, When: hasNodes, Do: (*Generator).attachVolume},
		{Weight: 2, Do: (*Generator).publishCapacity},
		FailOwnCall("update persistentvolumes", "update persistentvolumeclaims"),
		relabelNode,
	},
}

func (g *Generator) createStorageClass() scenario.Step {
	class := &storagev1.StorageClass{
		ObjectMeta:        metav1.ObjectMeta{Name: storageClass},
		Provisioner:       Pick(g, csiDriver, "kubernetes.io/no-provisioner"),
		VolumeBindingMode: ptr.To(Pick(g, storagev1.VolumeBindingWaitForFirstConsumer, storagev1.VolumeBindingWaitForFirstConsumer, storagev1.VolumeBindingImmediate)),
	}
	if g.OneIn(4) {
		class.AllowedTopologies = []v1.TopologySelectorTerm{{MatchLabelExpressions: []v1.TopologySelectorLabelRequirement{{Key: v1.LabelTopologyZone, Values: []string{g.zone()}}}}}
	}
	return Create(class)
}

func (g *Generator) limitAttachments() scenario.Step {
	node := g.someNode()
	return scenario.Step{Recreate: &scenario.Manifest{Object: &storagev1.CSINode{ObjectMeta: metav1.ObjectMeta{Name: node}, Spec: storagev1.CSINodeSpec{Drivers: []storagev1.CSINodeDriver{{
		Name: csiDriver, NodeID: node, Allocatable: &storagev1.VolumeNodeResources{Count: ptr.To(Pick[int32](g, 1, 1, 2, 0))},
	}}}}}}
}

// attachVolume leaves a volume on a node, as after its pod has gone, or detaches it.
func (g *Generator) attachVolume() scenario.Step {
	name := Pick(g, "pv0", "pv1")
	if g.OneIn(3) {
		return remove("VolumeAttachment", name)
	}
	return Create(&storagev1.VolumeAttachment{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: storagev1.VolumeAttachmentSpec{
		Attacher: csiDriver, NodeName: g.someNode(), Source: storagev1.VolumeAttachmentSource{PersistentVolumeName: &name},
	}})
}

// publishCapacity has the driver say that it reports its room, and then how much a zone has.
func (g *Generator) publishCapacity() scenario.Step {
	zone := g.zone()
	g.queued = []scenario.Step{Create(&storagev1.CSIStorageCapacity{
		ObjectMeta: metav1.ObjectMeta{Name: zone}, StorageClassName: storageClass, Capacity: ptr.To(g.Quantity("2Gi", "1Gi")),
		NodeTopology: &metav1.LabelSelector{MatchLabels: map[string]string{v1.LabelTopologyZone: zone}},
	})}
	return Create(&storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: csiDriver}, Spec: storagev1.CSIDriverSpec{StorageCapacity: ptr.To(true)}})
}

func (g *Generator) accessModes() []v1.PersistentVolumeAccessMode {
	return []v1.PersistentVolumeAccessMode{Pick(g, v1.ReadWriteOnce, v1.ReadWriteOnce, v1.ReadWriteOncePod)}
}

func (g *Generator) createVolumeClaim(name string) scenario.Step {
	return Create(&v1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.PersistentVolumeClaimSpec{
		StorageClassName: ptr.To(storageClass), AccessModes: g.accessModes(),
		Resources: v1.VolumeResourceRequirements{Requests: v1.ResourceList{v1.ResourceStorage: g.Quantity("1Gi", "1Gi", "2Gi")}},
	}})
}

func (g *Generator) createVolume() scenario.Step {
	name := Pick(g, "pv0", "pv1", "pv2")
	volume := &v1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.PersistentVolumeSpec{
		StorageClassName: storageClass, AccessModes: g.accessModes(), Capacity: v1.ResourceList{v1.ResourceStorage: g.Quantity("2Gi", "1Gi")},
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
	return Create(volume)
}
