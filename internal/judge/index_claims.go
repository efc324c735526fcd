package judge

import (
	"cmp"
	"strings"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge/apifields"
)

// shelf holds the objects of one kind, by namespace and name. Its zero value is empty.
type shelf[T any] struct {
	names []string
	lives map[string]*Life[T]
}

func (s *shelf[T]) add(revision int, write history.Write) {
	if s.lives == nil {
		s.lives = map[string]*Life[T]{}
	}
	object := cmp.Or(write.New, write.Old)
	s.names = AddVersion(s.lives, s.names, object.GetNamespace()+"/"+object.GetName(), revision, write)
}

func (s *shelf[T]) named(namespace, name string) *Life[T] { return s.lives[namespace+"/"+name] }

// during returns every version of every object that was current at some revision of the range.
func (s *shelf[T]) during(from, to int) (all []*T) {
	for _, name := range s.names {
		all = append(all, Present(s.lives[name].During(from, to))...)
	}
	return all
}

func (s *shelf[T]) at(revision int) []*T { return s.during(revision, revision) }

// claimObjects holds what decides whether a pod's claims for volumes and devices can be met.
type claimObjects struct {
	volumes        shelf[v1.PersistentVolume]
	volumeClaims   shelf[v1.PersistentVolumeClaim]
	storageClasses shelf[storagev1.StorageClass]
	csiNodes       shelf[storagev1.CSINode]
	csiDrivers     shelf[storagev1.CSIDriver]
	capacities     shelf[storagev1.CSIStorageCapacity]
	attachments    shelf[storagev1.VolumeAttachment]
	deviceClaims   shelf[resourcev1.ResourceClaim]
	deviceClasses  shelf[resourcev1.DeviceClass]
	deviceSlices   shelf[resourcev1.ResourceSlice]
	// deviceResources lists the extended resources that some DeviceClass has stood for.
	deviceResources []v1.ResourceName
	// claimWrites holds the revision of each write to any of them.
	claimWrites []int
	// exotic says that some object has used a part of the API that the rules do not follow.
	exoticStorage, exoticDevices bool
}

func (x *claimObjects) add(revision int, write history.Write) {
	exotic := &x.exoticStorage
	switch object := cmp.Or(write.New, write.Old).(type) {
	case *v1.PersistentVolume:
		x.volumes.add(revision, write)
	case *v1.PersistentVolumeClaim:
		x.volumeClaims.add(revision, write)
	case *storagev1.StorageClass:
		x.storageClasses.add(revision, write)
		// An old in-tree provisioner stands for a driver of another name.
		*exotic = *exotic || strings.HasPrefix(object.Provisioner, "kubernetes.io/") && object.Provisioner != noProvisioner
	case *storagev1.CSINode:
		x.csiNodes.add(revision, write)
	case *storagev1.CSIDriver:
		x.csiDrivers.add(revision, write)
	case *storagev1.CSIStorageCapacity:
		x.capacities.add(revision, write)
	case *storagev1.VolumeAttachment:
		x.attachments.add(revision, write)
	case *resourcev1.ResourceClaim:
		x.deviceClaims.add(revision, write)
		exotic = &x.exoticDevices
	case *resourcev1.ResourceSlice:
		x.deviceSlices.add(revision, write)
		exotic = &x.exoticDevices
	case *resourcev1.DeviceClass:
		x.deviceClasses.add(revision, write)
		x.deviceResources = append(x.deviceResources, v1.ResourceName(resourcev1.ResourceDeviceClassPrefix+object.Name), v1.ResourceName(ptr.Deref(object.Spec.ExtendedResourceName, "")))
		exotic = &x.exoticDevices
	default:
		x.exoticDevices = x.exoticDevices || write.Resource == "devicetaintrules"
		return
	}
	x.claimWrites = append(x.claimWrites, revision)
	*exotic = *exotic || write.New != nil && apifields.UndecidedIn(write.New) != ""
}
