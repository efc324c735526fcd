package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// prepare returns a private copy of a manifest, placed as kubectl would place it.
func (c *Cluster) prepare(m scenario.Manifest) (*table, scenario.Object, error) {
	kind := m.Kind()
	t := c.tableFor(kind)
	if t.custom != nil {
		// It is typed if a plugin has added its kind to client-go's scheme.
		object, namespace := copyFor(m.Object, true), ""
		if t.custom.namespaced {
			namespace = cmp.Or(object.GetNamespace(), "default")
		}
		object.SetNamespace(namespace)
		return t, object, nil
	}
	object, err := Typed(m.Object)
	if err != nil {
		return nil, nil, err
	}
	if _, custom := object.(*unstructured.Unstructured); slices.Contains(clusterScoped, kind.Kind) {
		object.SetNamespace("")
	} else if !custom {
		object.SetNamespace(cmp.Or(object.GetNamespace(), "default"))
	}
	if pod, ok := object.(*v1.Pod); ok && cmp.Or(pod.Spec.SchedulerName, v1.DefaultSchedulerName) == v1.DefaultSchedulerName {
		pod.Spec.SchedulerName = c.schedulerName
	}
	return t, object, nil
}

// Load puts a starting state in place as it is written, status included. Pods
// that name the default scheduler, or none, go to the named one, in later steps too.
func (c *Cluster) Load(manifests []scenario.Manifest, schedulerName string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.schedulerName, c.controllers.loading = schedulerName, true
	defer func() { c.controllers.loading = false }()

	// The order of a file means nothing, and pods and claims need their classes.
	rank := func(m scenario.Manifest) int {
		return slices.Index([]string{"StorageClass", "PriorityClass", "Namespace"}, m.Kind().Kind)
	}
	manifests = slices.SortedStableFunc(slices.Values(manifests), func(a, b scenario.Manifest) int {
		return cmp.Or(cmp.Compare(rank(b), rank(a)), cmp.Compare(a.Kind().Kind, b.Kind().Kind),
			cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	// A dump is decades ahead of a bubble's clock. Move its newest object to now.
	var shift time.Duration
	for _, m := range manifests {
		shift = max(shift, time.Until(m.GetCreationTimestamp().Time))
	}
	loaded := map[*table]map[key]bool{}
	for _, m := range manifests {
		t, object, err := c.prepare(m)
		if err == nil && loaded[t][keyOf(object)] {
			err = fmt.Errorf("it appears twice")
		}
		if err == nil {
			err = c.load(t, object, shift)
		}
		if err != nil {
			return &StartError{Object: m.Ref(), Cause: err}
		}
		if loaded[t] == nil {
			loaded[t] = map[key]bool{}
		}
		loaded[t][keyOf(object)] = true
	}
	c.controllers.catchUp()
	return nil
}

// catchUp starts the work that a starting state leaves to controllers.
func (k *controllers) catchUp() {
	c := k.cluster
	if len(c.table(volumeClaims).objects)+len(c.table(volumes).objects) > 0 {
		// People write claims and volumes without the status that makes them usable.
		k.soon(&k.volumesDue, k.syncVolumes)
	}
	missing := map[string]bool{}
	for _, object := range c.table(pods).list("") {
		pod := object.(*v1.Pod)
		if k.makeClaimsSoon(pod); k.isOrphan(pod) && !missing[pod.Spec.NodeName] {
			missing[pod.Spec.NodeName] = true
			k.quarantine(pod.Spec.NodeName)
		}
	}
}

// StartError says that the API would refuse an object of the starting state.
type StartError struct {
	Object scenario.Ref
	Cause  error
}

func (e *StartError) Error() string { return fmt.Sprintf("%s: %v", e.Object, e.Cause) }

func (c *Cluster) load(t *table, object scenario.Object, shift time.Duration) error {
	c.ensureNamespace(object.GetNamespace())
	if object.GetUID() == "" || c.loadedUIDs[object.GetUID()] {
		object.SetUID(c.newUID())
	}
	c.loadedUIDs[object.GetUID()] = true
	if countsGenerations(t) {
		object.SetGeneration(max(1, object.GetGeneration()))
	}
	moved := func(t metav1.Time) metav1.Time {
		if t.IsZero() {
			return t
		}
		return metav1.NewTime(t.Add(-shift)).Rfc3339Copy()
	}
	if object.SetCreationTimestamp(moved(object.GetCreationTimestamp())); object.GetCreationTimestamp().Time.IsZero() {
		object.SetCreationTimestamp(now())
	}
	if deadline := object.GetDeletionTimestamp(); deadline != nil {
		object.SetDeletionTimestamp(ptr.To(moved(*deadline)))
		object.SetDeletionGracePeriodSeconds(ptr.To(ptr.Deref(object.GetDeletionGracePeriodSeconds(), v1.DefaultTerminationGracePeriodSeconds)))
	}
	if pod, ok := object.(*v1.Pod); ok {
		if pod.Status.StartTime != nil {
			pod.Status.StartTime = ptr.To(moved(*pod.Status.StartTime))
		}
		for i := range pod.Status.Conditions {
			pod.Status.Conditions[i].LastTransitionTime = moved(pod.Status.Conditions[i].LastTransitionTime)
		}
	}
	if err := c.admit(t, object); err != nil {
		return err
	}
	c.commit(t, t.objects[keyOf(object)], object, history.ByStep)
	return nil
}

func (c *Cluster) ensureNamespace(name string) {
	if t := c.table(namespaces); name != "" && t.objects[key{name: name}] == nil {
		namespace := &v1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, UID: c.newUID(), CreationTimestamp: now()}}
		setDefaults(namespace)
		c.commit(t, nil, namespace, history.ByStep)
	}
}
