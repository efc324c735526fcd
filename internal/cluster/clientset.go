package cluster

import (
	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/client-go/kubernetes"
	typedapps "k8s.io/client-go/kubernetes/typed/apps/v1"
	typedcore "k8s.io/client-go/kubernetes/typed/core/v1"
	typedpolicy "k8s.io/client-go/kubernetes/typed/policy/v1"
	typedresource "k8s.io/client-go/kubernetes/typed/resource/v1"
	typedscheduling "k8s.io/client-go/kubernetes/typed/scheduling/v1"
	typedstorage "k8s.io/client-go/kubernetes/typed/storage/v1"
)

// Clientset returns client-go's own clientset on the HTTP front, with a short cut for the common
// verbs of the resources that schedulers watch. Each type below embeds the real client one level
// deeper than the short cut, whose methods therefore win.
func (cl *Client) Clientset() kubernetes.Interface {
	// The configuration is ours, and valid.
	return clientset{kubernetes.NewForConfigOrDie(cl.Config()), cl}
}

type clientset struct {
	kubernetes.Interface
	client *Client
}

// IsWatchListSemanticsUnSupported makes informers list before they watch.
func (clientset) IsWatchListSemanticsUnSupported() bool { return true }

type coreGroup struct {
	typedcore.CoreV1Interface
	client *Client
}

func (c clientset) CoreV1() typedcore.CoreV1Interface {
	return coreGroup{c.Interface.CoreV1(), c.client}
}

func (g coreGroup) Pods(namespace string) typedcore.PodInterface {
	type overHTTP struct{ typedcore.PodInterface }
	type deeper struct{ overHTTP }
	return struct {
		deeper
		directPods
	}{deeper{overHTTP{g.CoreV1Interface.Pods(namespace)}}, directPods{direct[v1.Pod, v1.PodList]{g.client, v1.Resource("pods"), namespace}}}
}

func (g coreGroup) Nodes() typedcore.NodeInterface {
	type overHTTP struct{ typedcore.NodeInterface }
	return struct {
		overHTTP
		direct[v1.Node, v1.NodeList]
	}{overHTTP{g.CoreV1Interface.Nodes()}, direct[v1.Node, v1.NodeList]{g.client, v1.Resource("nodes"), ""}}
}

func (g coreGroup) Namespaces() typedcore.NamespaceInterface {
	type overHTTP struct{ typedcore.NamespaceInterface }
	return struct {
		overHTTP
		direct[v1.Namespace, v1.NamespaceList]
	}{overHTTP{g.CoreV1Interface.Namespaces()}, direct[v1.Namespace, v1.NamespaceList]{g.client, v1.Resource("namespaces"), ""}}
}

func (g coreGroup) ConfigMaps(namespace string) typedcore.ConfigMapInterface {
	type overHTTP struct{ typedcore.ConfigMapInterface }
	return struct {
		overHTTP
		direct[v1.ConfigMap, v1.ConfigMapList]
	}{overHTTP{g.CoreV1Interface.ConfigMaps(namespace)}, direct[v1.ConfigMap, v1.ConfigMapList]{g.client, v1.Resource("configmaps"), namespace}}
}

func (g coreGroup) Services(namespace string) typedcore.ServiceInterface {
	type overHTTP struct{ typedcore.ServiceInterface }
	return struct {
		overHTTP
		direct[v1.Service, v1.ServiceList]
	}{overHTTP{g.CoreV1Interface.Services(namespace)}, direct[v1.Service, v1.ServiceList]{g.client, v1.Resource("services"), namespace}}
}

func (g coreGroup) ReplicationControllers(namespace string) typedcore.ReplicationControllerInterface {
	type overHTTP struct {
		typedcore.ReplicationControllerInterface
	}
	return struct {
		overHTTP
		direct[v1.ReplicationController, v1.ReplicationControllerList]
	}{overHTTP{g.CoreV1Interface.ReplicationControllers(namespace)}, direct[v1.ReplicationController, v1.ReplicationControllerList]{g.client, v1.Resource("replicationcontrollers"), namespace}}
}

func (g coreGroup) ResourceQuotas(namespace string) typedcore.ResourceQuotaInterface {
	type overHTTP struct {
		typedcore.ResourceQuotaInterface
	}
	return struct {
		overHTTP
		direct[v1.ResourceQuota, v1.ResourceQuotaList]
	}{overHTTP{g.CoreV1Interface.ResourceQuotas(namespace)}, direct[v1.ResourceQuota, v1.ResourceQuotaList]{g.client, v1.Resource("resourcequotas"), namespace}}
}

func (g coreGroup) PersistentVolumes() typedcore.PersistentVolumeInterface {
	type overHTTP struct {
		typedcore.PersistentVolumeInterface
	}
	return struct {
		overHTTP
		direct[v1.PersistentVolume, v1.PersistentVolumeList]
	}{overHTTP{g.CoreV1Interface.PersistentVolumes()}, direct[v1.PersistentVolume, v1.PersistentVolumeList]{g.client, v1.Resource("persistentvolumes"), ""}}
}

func (g coreGroup) PersistentVolumeClaims(namespace string) typedcore.PersistentVolumeClaimInterface {
	type overHTTP struct {
		typedcore.PersistentVolumeClaimInterface
	}
	return struct {
		overHTTP
		direct[v1.PersistentVolumeClaim, v1.PersistentVolumeClaimList]
	}{overHTTP{g.CoreV1Interface.PersistentVolumeClaims(namespace)}, direct[v1.PersistentVolumeClaim, v1.PersistentVolumeClaimList]{g.client, v1.Resource("persistentvolumeclaims"), namespace}}
}

type appsGroup struct {
	typedapps.AppsV1Interface
	client *Client
}

func (c clientset) AppsV1() typedapps.AppsV1Interface {
	return appsGroup{c.Interface.AppsV1(), c.client}
}

func (g appsGroup) ReplicaSets(namespace string) typedapps.ReplicaSetInterface {
	type overHTTP struct{ typedapps.ReplicaSetInterface }
	return struct {
		overHTTP
		direct[appsv1.ReplicaSet, appsv1.ReplicaSetList]
	}{overHTTP{g.AppsV1Interface.ReplicaSets(namespace)}, direct[appsv1.ReplicaSet, appsv1.ReplicaSetList]{g.client, appsv1.Resource("replicasets"), namespace}}
}

func (g appsGroup) StatefulSets(namespace string) typedapps.StatefulSetInterface {
	type overHTTP struct{ typedapps.StatefulSetInterface }
	return struct {
		overHTTP
		direct[appsv1.StatefulSet, appsv1.StatefulSetList]
	}{overHTTP{g.AppsV1Interface.StatefulSets(namespace)}, direct[appsv1.StatefulSet, appsv1.StatefulSetList]{g.client, appsv1.Resource("statefulsets"), namespace}}
}

type policyGroup struct {
	typedpolicy.PolicyV1Interface
	client *Client
}

func (c clientset) PolicyV1() typedpolicy.PolicyV1Interface {
	return policyGroup{c.Interface.PolicyV1(), c.client}
}

func (g policyGroup) PodDisruptionBudgets(namespace string) typedpolicy.PodDisruptionBudgetInterface {
	type overHTTP struct {
		typedpolicy.PodDisruptionBudgetInterface
	}
	return struct {
		overHTTP
		direct[policyv1.PodDisruptionBudget, policyv1.PodDisruptionBudgetList]
	}{overHTTP{g.PolicyV1Interface.PodDisruptionBudgets(namespace)}, direct[policyv1.PodDisruptionBudget, policyv1.PodDisruptionBudgetList]{g.client, policyv1.Resource("poddisruptionbudgets"), namespace}}
}

type schedulingGroup struct {
	typedscheduling.SchedulingV1Interface
	client *Client
}

func (c clientset) SchedulingV1() typedscheduling.SchedulingV1Interface {
	return schedulingGroup{c.Interface.SchedulingV1(), c.client}
}

func (g schedulingGroup) PriorityClasses() typedscheduling.PriorityClassInterface {
	type overHTTP struct {
		typedscheduling.PriorityClassInterface
	}
	return struct {
		overHTTP
		direct[schedulingv1.PriorityClass, schedulingv1.PriorityClassList]
	}{overHTTP{g.SchedulingV1Interface.PriorityClasses()}, direct[schedulingv1.PriorityClass, schedulingv1.PriorityClassList]{g.client, schedulingv1.Resource("priorityclasses"), ""}}
}

type storageGroup struct {
	typedstorage.StorageV1Interface
	client *Client
}

func (c clientset) StorageV1() typedstorage.StorageV1Interface {
	return storageGroup{c.Interface.StorageV1(), c.client}
}

func (g storageGroup) StorageClasses() typedstorage.StorageClassInterface {
	type overHTTP struct {
		typedstorage.StorageClassInterface
	}
	return struct {
		overHTTP
		direct[storagev1.StorageClass, storagev1.StorageClassList]
	}{overHTTP{g.StorageV1Interface.StorageClasses()}, direct[storagev1.StorageClass, storagev1.StorageClassList]{g.client, storagev1.Resource("storageclasses"), ""}}
}

func (g storageGroup) CSINodes() typedstorage.CSINodeInterface {
	type overHTTP struct{ typedstorage.CSINodeInterface }
	return struct {
		overHTTP
		direct[storagev1.CSINode, storagev1.CSINodeList]
	}{overHTTP{g.StorageV1Interface.CSINodes()}, direct[storagev1.CSINode, storagev1.CSINodeList]{g.client, storagev1.Resource("csinodes"), ""}}
}

func (g storageGroup) CSIDrivers() typedstorage.CSIDriverInterface {
	type overHTTP struct {
		typedstorage.CSIDriverInterface
	}
	return struct {
		overHTTP
		direct[storagev1.CSIDriver, storagev1.CSIDriverList]
	}{overHTTP{g.StorageV1Interface.CSIDrivers()}, direct[storagev1.CSIDriver, storagev1.CSIDriverList]{g.client, storagev1.Resource("csidrivers"), ""}}
}

func (g storageGroup) CSIStorageCapacities(namespace string) typedstorage.CSIStorageCapacityInterface {
	type overHTTP struct {
		typedstorage.CSIStorageCapacityInterface
	}
	return struct {
		overHTTP
		direct[storagev1.CSIStorageCapacity, storagev1.CSIStorageCapacityList]
	}{overHTTP{g.StorageV1Interface.CSIStorageCapacities(namespace)}, direct[storagev1.CSIStorageCapacity, storagev1.CSIStorageCapacityList]{g.client, storagev1.Resource("csistoragecapacities"), namespace}}
}

func (g storageGroup) VolumeAttachments() typedstorage.VolumeAttachmentInterface {
	type overHTTP struct {
		typedstorage.VolumeAttachmentInterface
	}
	return struct {
		overHTTP
		direct[storagev1.VolumeAttachment, storagev1.VolumeAttachmentList]
	}{overHTTP{g.StorageV1Interface.VolumeAttachments()}, direct[storagev1.VolumeAttachment, storagev1.VolumeAttachmentList]{g.client, storagev1.Resource("volumeattachments"), ""}}
}

type resourceGroup struct {
	typedresource.ResourceV1Interface
	client *Client
}

func (c clientset) ResourceV1() typedresource.ResourceV1Interface {
	return resourceGroup{c.Interface.ResourceV1(), c.client}
}

func (g resourceGroup) DeviceClasses() typedresource.DeviceClassInterface {
	type overHTTP struct {
		typedresource.DeviceClassInterface
	}
	return struct {
		overHTTP
		direct[resourcev1.DeviceClass, resourcev1.DeviceClassList]
	}{overHTTP{g.ResourceV1Interface.DeviceClasses()}, direct[resourcev1.DeviceClass, resourcev1.DeviceClassList]{g.client, resourcev1.Resource("deviceclasses"), ""}}
}

func (g resourceGroup) ResourceClaims(namespace string) typedresource.ResourceClaimInterface {
	type overHTTP struct {
		typedresource.ResourceClaimInterface
	}
	return struct {
		overHTTP
		direct[resourcev1.ResourceClaim, resourcev1.ResourceClaimList]
	}{overHTTP{g.ResourceV1Interface.ResourceClaims(namespace)}, direct[resourcev1.ResourceClaim, resourcev1.ResourceClaimList]{g.client, resourcev1.Resource("resourceclaims"), namespace}}
}

func (g resourceGroup) ResourceSlices() typedresource.ResourceSliceInterface {
	type overHTTP struct {
		typedresource.ResourceSliceInterface
	}
	return struct {
		overHTTP
		direct[resourcev1.ResourceSlice, resourcev1.ResourceSliceList]
	}{overHTTP{g.ResourceV1Interface.ResourceSlices()}, direct[resourcev1.ResourceSlice, resourcev1.ResourceSliceList]{g.client, resourcev1.Resource("resourceslices"), ""}}
}
