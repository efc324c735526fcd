package generate

import (
	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here are what a storage driver says of itself.

// migratedDriver serves the disks of oldDisks.
const migratedDriver = "ebs.csi.aws.com"

var attachLimits = &Feature{
	Percent: 45,
	Setup:   []func(*Generator) scenario.Step{func(g *Generator) scenario.Step { return Create(g.csiNode("n0")) }},
	Moves: []Move{
		{Weight: 9, When: hasNodes, Do: func(g *Generator) scenario.Step {
			node := g.csiNode(g.someNode())
			// The kubelet has made one for each node by now.
			Set(&g.made, scenario.Ref{Kind: "CSINode", Name: node.Name}, !g.OneIn(4))
			if g.Gates["MutableCSINodeAllocatableCount"] {
				return g.upkeep(node, "spec.drivers")
			}
			return g.upkeep(node)
		}},
		keep(4, (*Generator).attachment, "metadata.labels"),
	},
}

func (g *Generator) csiNode(name string) *storagev1.CSINode {
	node := &storagev1.CSINode{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: storagev1.CSINodeSpec{Drivers: []storagev1.CSINodeDriver{}}}
	drivers := []string{csiDriver, migratedDriver}[:Pick(g, 1, 1, 1, 1, 2, 0)]
	if g.Has(oldDisks) {
		drivers, node.Annotations = []string{csiDriver, migratedDriver}, map[string]string{v1.MigratedPluginsAnnotationKey: "kubernetes.io/aws-ebs"}
	}
	for _, driver := range drivers {
		node.Spec.Drivers = append(node.Spec.Drivers, storagev1.CSINodeDriver{
			Name: driver, NodeID: name, Allocatable: &storagev1.VolumeNodeResources{Count: ptr.To(Pick[int32](g, 1, 1, 2, 0))},
		})
	}
	return node
}

// attachment leaves a volume on a node, as after its pod has gone.
func (g *Generator) attachment() *storagev1.VolumeAttachment {
	name := Pick(g, "pv0", "pv1")
	return &storagev1.VolumeAttachment{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: Pick(g, nil, map[string]string{speedLabel: "high"})},
		Spec:       storagev1.VolumeAttachmentSpec{Attacher: csiDriver, NodeName: g.someNode(), Source: storagev1.VolumeAttachmentSource{PersistentVolumeName: &name}},
	}
}

// capacities have the driver report how much room each zone has.
var capacities = &Feature{
	Percent: 25,
	Setup:   []func(*Generator) scenario.Step{making((*Generator).driver)},
	Moves: []Move{
		keep(3, (*Generator).driver, "spec.storageCapacity"),
		keep(12, (*Generator).capacity, "capacity", "maximumVolumeSize"),
	},
}

func (g *Generator) driver() *storagev1.CSIDriver {
	return &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: csiDriver}, Spec: storagev1.CSIDriverSpec{StorageCapacity: ptr.To(!g.OneIn(4))}}
}

func (g *Generator) capacity() *storagev1.CSIStorageCapacity {
	zone := g.zone()
	capacity := &storagev1.CSIStorageCapacity{
		ObjectMeta: metav1.ObjectMeta{Name: zone}, StorageClassName: storageClass, Capacity: ptr.To(g.Quantity("2Gi", "1Gi", "0")),
		NodeTopology: &metav1.LabelSelector{MatchLabels: map[string]string{v1.LabelTopologyZone: zone}},
	}
	switch g.Intn(8) {
	case 5:
		capacity.MaximumVolumeSize = ptr.To(g.Quantity("1Gi", "2Gi"))
	case 6:
		capacity.NodeTopology = &metav1.LabelSelector{}
	case 7:
		capacity.NodeTopology = nil
	}
	return capacity
}
