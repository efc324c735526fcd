package generate

import (
	v1 "k8s.io/api/core/v1"
)

// The features here describe a volume in the pod itself.

var inlineVolumes = &Feature{Percent: 35, Pod: func(g *Generator, pod *v1.Pod) {
	switch g.Intn(7) {
	case 1, 2:
		addVolume(pod, "own", v1.VolumeSource{Ephemeral: &v1.EphemeralVolumeSource{VolumeClaimTemplate: &v1.PersistentVolumeClaimTemplate{Spec: g.volumeClaimSpec()}}})
	case 3, 4:
		addVolume(pod, "disk", v1.VolumeSource{ISCSI: &v1.ISCSIVolumeSource{
			TargetPortal: "disk.example.com", IQN: "iqn.2001-04.com.example:disk", ISCSIInterface: "default", ReadOnly: g.OneIn(2),
		}})
	case 5:
		addVolume(pod, "disk", v1.VolumeSource{RBD: &v1.RBDVolumeSource{
			CephMonitors: Pick(g, []string{"m0"}, []string{"m0", "m1"}, []string{"m1"}), RBDImage: "disk", RBDPool: "rbd",
			RadosUser: "admin", Keyring: "/etc/ceph/keyring", ReadOnly: g.OneIn(2),
		}})
	case 6:
		addVolume(pod, "scratch", v1.VolumeSource{EmptyDir: &v1.EmptyDirVolumeSource{}})
	}
}}

// oldDisks are of the in-tree kinds that a driver now serves. The rules do not say that their pods fit, so they are rare.
var oldDisks = &Feature{Percent: 6, Pod: func(g *Generator, pod *v1.Pod) {
	switch g.Intn(4) {
	case 1, 2:
		addVolume(pod, "old", v1.VolumeSource{AWSElasticBlockStore: &v1.AWSElasticBlockStoreVolumeSource{VolumeID: "vol-" + g.volumeName()}})
	case 3:
		addVolume(pod, "old", v1.VolumeSource{GCEPersistentDisk: &v1.GCEPersistentDiskVolumeSource{PDName: "disk", ReadOnly: g.OneIn(2)}})
	}
}}
