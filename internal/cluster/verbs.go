package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// The verbs run under the cluster's lock. Each takes ownership of the object that
// it is given, and returns the stored one, which nobody may change.

// now is the time as the API stores it: in whole seconds.
func now() metav1.Time { return metav1.NewTime(time.Now().Truncate(time.Second)) }

func (c *Cluster) newUID() types.UID {
	c.uids++
	return types.UID(fmt.Sprintf("00000000-0000-4000-8000-%012d", c.uids))
}

func invalid(object scenario.Object, faults ...*field.Error) error {
	return apierrors.NewInvalid(scenario.Manifest{Object: object}.Kind().GroupKind(), object.GetName(), faults)
}

func conflict(t *table, name, format string, args ...any) error {
	return apierrors.NewConflict(t.resource, name, fmt.Errorf(format, args...))
}

var (
	replicationControllers = schema.GroupResource{Resource: "replicationcontrollers"}
	csiDrivers             = schema.GroupResource{Group: "storage.k8s.io", Resource: "csidrivers"}
)

// countsGenerations leaves out the kinds that have no generation.
func countsGenerations(t *table) bool {
	without := []string{"", "storage.k8s.io", "coordination.k8s.io", "events.k8s.io", "node.k8s.io"}
	switch t.resource {
	case pods, replicationControllers:
		return true
	case deviceClaims, claimTemplates:
		return false
	}
	return !slices.Contains(without, t.resource.Group)
}

// needsVersion reports whether the resource refuses an update that names no version.
func needsVersion(t *table) bool {
	return t.custom != nil || t.resource == budgets || t.resource.Resource == "leases"
}

func (c *Cluster) create(t *table, object scenario.Object, by history.Actor) (scenario.Object, error) {
	if namespace := object.GetNamespace(); namespace != "" {
		if _, err := c.table(namespaces).get(key{name: namespace}); err != nil {
			return nil, err
		}
	}
	if object.GetResourceVersion() != "" && by == history.ByScheduler {
		return nil, apierrors.NewInternalError(errors.New("a new object must have no resourceVersion"))
	}
	object.SetUID(c.newUID())
	if object.GetName() == "" && object.GetGenerateName() != "" {
		object.SetName(fmt.Sprintf("%s%05d", object.GetGenerateName(), c.uids))
	}
	object.SetCreationTimestamp(now())
	object.SetDeletionTimestamp(nil)
	object.SetDeletionGracePeriodSeconds(nil)
	if countsGenerations(t) {
		object.SetGeneration(1)
	}
	if status := part(object, "Status"); status.IsValid() && t.resource != nodes {
		status.SetZero()
	} else if t.custom != nil && t.custom.hasStatus {
		delete(object.(*unstructured.Unstructured).Object, "status")
	}
	if err := c.admit(t, object); err != nil {
		return nil, err
	}
	if err := cmp.Or(checkMetadata(t, nil, object), checkDefaultClass(t, object)); err != nil {
		return nil, err
	}
	if t.objects[keyOf(object)] != nil {
		return nil, apierrors.NewAlreadyExists(t.resource, object.GetName())
	}
	if node, ok := object.(*v1.Node); ok {
		taintNotReady(node)
	}
	c.commit(t, nil, object, by)
	return object, nil
}

// part returns a typed object's Spec or Status, or the zero Value.
func part(object scenario.Object, name string) reflect.Value {
	value := reflect.ValueOf(object).Elem()
	// FieldByName would go on to search every embedded struct for a field that a kind lacks.
	for i := value.NumField() - 1; i >= 0; i-- {
		if value.Type().Field(i).Name == name {
			return value.Field(i)
		}
	}
	return reflect.Value{}
}

// partAddress returns a pointer to such a part, or nil.
func partAddress(object scenario.Object, name string) any {
	if found := part(object, name); found.IsValid() {
		return found.Addr().Interface()
	}
	return nil
}

func (c *Cluster) update(t *table, next scenario.Object, subresource string, by history.Actor) (scenario.Object, error) {
	old, err := t.get(keyOf(next))
	if err != nil {
		return nil, err
	}
	if uid := next.GetUID(); uid != "" && uid != old.GetUID() {
		return nil, conflict(t, old.GetName(), "the UID is %s, not %s", old.GetUID(), uid)
	}
	if version := next.GetResourceVersion(); version != "" && version != old.GetResourceVersion() {
		return nil, conflict(t, old.GetName(), "the object has been modified since version %s", version)
	} else if version == "" && by == history.ByScheduler && needsVersion(t) {
		return nil, invalid(old, field.Required(field.NewPath("metadata", "resourceVersion"), "an update of this kind needs it"))
	}
	next.SetUID(old.GetUID())
	next.SetResourceVersion(old.GetResourceVersion())
	next.SetGeneration(old.GetGeneration())
	next.SetCreationTimestamp(old.GetCreationTimestamp())
	next.SetDeletionTimestamp(old.GetDeletionTimestamp())
	next.SetDeletionGracePeriodSeconds(old.GetDeletionGracePeriodSeconds())
	if err := c.separate(t, old, next, subresource); err != nil {
		return nil, err
	}
	if sameObject(old, next) {
		return old, nil
	}
	if err := cmp.Or(checkMetadata(t, old, next), checkDefaultClass(t, next)); err != nil {
		return nil, err
	}
	if grace := next.GetDeletionGracePeriodSeconds(); grace != nil && *grace == 0 && len(next.GetFinalizers()) == 0 {
		c.commit(t, old, nil, by)
		return next, nil
	}
	c.commit(t, old, next, by)
	return next, nil
}

// separate keeps spec and status apart, and checks what the write changes.
func (c *Cluster) separate(t *table, old, next scenario.Object, subresource string) error {
	if t.custom != nil {
		return t.custom.separate(old.(*unstructured.Unstructured), next.(*unstructured.Unstructured), subresource)
	}
	kept := "Status"
	switch {
	case subresource == "status":
		kept = "Spec"
	case subresource != "" && (subresource != "resize" || t.resource != pods):
		return errNoSuchPath
	}
	if to := part(next, kept); to.IsValid() {
		to.Set(part(old, kept))
	}
	if err := c.admitChange(old, next, subresource); err != nil {
		return err
	}
	// A driver starts with none, and counts all the same.
	if subresource != "status" && (countsGenerations(t) || t.resource == csiDrivers) && !same(specOf(old), specOf(next)) {
		next.SetGeneration(old.GetGeneration() + 1)
	}
	return nil
}

func specOf(object scenario.Object) any {
	if loose, ok := object.(*unstructured.Unstructured); ok {
		return loose.Object["spec"]
	}
	return partAddress(object, "Spec")
}

func (c *Cluster) delete(t *table, k key, options metav1.DeleteOptions, by history.Actor) (scenario.Object, error) {
	old, err := t.get(k)
	if err != nil {
		return nil, err
	}
	if want := options.Preconditions; want != nil {
		if want.UID != nil && *want.UID != old.GetUID() {
			return nil, conflict(t, k.name, "the UID is %s, not %s", old.GetUID(), *want.UID)
		}
		if want.ResourceVersion != nil && *want.ResourceVersion != old.GetResourceVersion() {
			return nil, conflict(t, k.name, "the object has been modified since version %s", *want.ResourceVersion)
		}
	}
	if t.resource == namespaces && (k.name == "default" || k.name == "kube-system") {
		return nil, apierrors.NewForbidden(namespaces, k.name, errors.New("this namespace may not be deleted"))
	}
	var grace int64
	pod, isPod := old.(*v1.Pod)
	if isPod {
		grace = gracePeriod(pod, options)
	}
	earlier := old.GetDeletionGracePeriodSeconds()
	if earlier != nil && *earlier <= grace && (*earlier > 0 || len(old.GetFinalizers()) > 0) {
		return old, nil
	}
	if isPod || len(old.GetFinalizers()) > 0 {
		next := clone(old)
		deadline := metav1.NewTime(now().Add(time.Duration(grace) * time.Second))
		next.SetDeletionTimestamp(&deadline)
		next.SetDeletionGracePeriodSeconds(&grace)
		if earlier == nil && next.GetGeneration() > 0 {
			next.SetGeneration(next.GetGeneration() + 1)
		}
		c.commit(t, old, next, by)
		if old = next; grace > 0 || len(old.GetFinalizers()) > 0 {
			return old, nil
		}
	}
	c.commit(t, old, nil, by)
	return old, nil
}
