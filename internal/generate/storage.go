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
	speedLabel   = "speed"
)

var volumes = &Feature{
	Percent: 10,
	needs:   needsExtra("volumes"),
	Setup: []func(*Generator) scenario.Step{
		making((*Generator).storageClass),
		func(g *Generator) scenario.Step { return Create(g.volumeClaim("v0")) },
		func(g *Generator) scenario.Step { return Create(g.volumeClaim("v1")) },
	},
	Pod: func(g *Generator, pod *v1.Pod) {
		for _, claim := range Pick(g, []string{"v0"}, []string{"v1"}, []string{"v0"}, []string{"v1"}, []string{"v2"}, []string{"v0", "v1"}, nil) {
			addVolume(pod, claim, v1.VolumeSource{PersistentVolumeClaim: &v1.PersistentVolumeClaimVolumeSource{ClaimName: claim}})
		}
	},
	Moves: []Move{
		keep(4, func(g *Generator) *v1.PersistentVolumeClaim { return g.volumeClaim(Pick(g, "v2", "v2", "v1", "v0")) }, "metadata.labels"),
		keep(10, (*Generator).volume, "metadata.labels", "spec.capacity", "spec.accessModes"),
		keep(2, (*Generator).storageClass, "allowedTopologies"),
		FailOwnCall("update persistentvolumes", "update persistentvolumeclaims"),
		relabelNode,
	},
}

func addVolume(pod *v1.Pod, name string, source v1.VolumeSource) {
	pod.Spec.Volumes = append(pod.Spec.Volumes, v1.Volume{Name: name, VolumeSource: source})
}

func (g *Generator) storageClass() *storagev1.StorageClass {
	class := &storagev1.StorageClass{
		ObjectMeta:        metav1.ObjectMeta{Name: storageClass},
		Provisioner:       Pick(g, csiDriver, "kubernetes.io/no-provisioner", csiDriver),
		VolumeBindingMode: ptr.To(Pick(g, storagev1.VolumeBindingWaitForFirstConsumer, storagev1.VolumeBindingWaitForFirstConsumer, storagev1.VolumeBindingImmediate)),
	}
	for _, zones := range Pick(g, nil, nil, nil, nil, [][]string{{"z0"}}, [][]string{{"z1"}}, [][]string{{"z0", "z2"}}, [][]string{{"z1"}, {"z2"}}) {
		class.AllowedTopologies = append(class.AllowedTopologies, v1.TopologySelectorTerm{
			MatchLabelExpressions: []v1.TopologySelectorLabelRequirement{{Key: v1.LabelTopologyZone, Values: zones}},
		})
	}
	return class
}

func (g *Generator) accessModes() []v1.PersistentVolumeAccessMode {
	type modes = []v1.PersistentVolumeAccessMode
	return Pick(g, modes{v1.ReadWriteOnce}, modes{v1.ReadWriteOncePod}, modes{v1.ReadWriteOnce}, modes{v1.ReadWriteOncePod}, modes{v1.ReadWriteOnce}, modes{v1.ReadWriteOnce, v1.ReadOnlyMany})
}

func (g *Generator) volumeName() string { return Pick(g, "pv0", "pv1", "pv2") }

func (g *Generator) volumeClaim(name string) *v1.PersistentVolumeClaim {
	claim := &v1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: g.volumeClaimSpec()}
	switch g.Intn(16) {
	case 11:
		claim.Spec.VolumeName = g.volumeName()
	case 12:
		claim.Spec.StorageClassName = ptr.To("")
	case 13:
		claim.Labels = map[string]string{speedLabel: "high"}
	case 14, 15:
		// A real cluster holds a claim that is in use so.
		claim.Finalizers = []string{holdFinalizer}
	}
	return claim
}

func (g *Generator) volumeClaimSpec() v1.PersistentVolumeClaimSpec {
	spec := v1.PersistentVolumeClaimSpec{
		StorageClassName: ptr.To(storageClass), AccessModes: g.accessModes(),
		Resources: v1.VolumeResourceRequirements{Requests: v1.ResourceList{v1.ResourceStorage: g.Quantity("1Gi", "1Gi", "2Gi")}},
	}
	switch g.Intn(16) {
	case 14:
		spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{speedLabel: "high"}}
	case 15:
		spec.VolumeMode = ptr.To(v1.PersistentVolumeBlock)
	}
	return spec
}

func (g *Generator) volume() *v1.PersistentVolume {
	name := g.volumeName()
	volume := &v1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.PersistentVolumeSpec{
		StorageClassName: storageClass, AccessModes: g.accessModes(), Capacity: v1.ResourceList{v1.ResourceStorage: g.Quantity("2Gi", "1Gi")},
		PersistentVolumeSource: v1.PersistentVolumeSource{CSI: &v1.CSIPersistentVolumeSource{Driver: csiDriver, VolumeHandle: name}},
	}}
	switch g.Intn(4) {
	case 1:
		volume.Spec.NodeAffinity = &v1.VolumeNodeAffinity{Required: nodesWith(v1.LabelHostname, g.someNode())}
	case 2:
		volume.Spec.NodeAffinity = &v1.VolumeNodeAffinity{Required: nodesWith(v1.LabelTopologyZone, g.zone())}
	case 3:
		volume.Labels = map[string]string{Pick(g, v1.LabelTopologyZone, v1.LabelTopologyZone, v1.LabelFailureDomainBetaZone): Pick(g, "z0", "z1", "z0__z2")}
	}
	switch g.Intn(16) {
	case 11, 12:
		Set(&volume.Labels, speedLabel, "high")
	case 13:
		volume.Spec.VolumeMode = ptr.To(v1.PersistentVolumeBlock)
	case 14:
		volume.Spec.ClaimRef = &v1.ObjectReference{Namespace: v1.NamespaceDefault, Name: Pick(g, "v0", "v1", "v2")}
	case 15:
		volume.Spec.StorageClassName = ""
	}
	if g.Has(oldDisks) && g.OneIn(2) {
		volume.Spec.PersistentVolumeSource = v1.PersistentVolumeSource{AWSElasticBlockStore: &v1.AWSElasticBlockStoreVolumeSource{VolumeID: "vol-" + name}}
	}
	return volume
}

func nodesWith(key, value string) *v1.NodeSelector {
	return &v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{{
		MatchExpressions: []v1.NodeSelectorRequirement{{Key: key, Operator: v1.NodeSelectorOpIn, Values: []string{value}}},
	}}}
}
