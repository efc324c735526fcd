package cluster

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

var errMissing = errors.New("its object does not exist")

// Apply carries out a step that writes to the API or starts a fault. An error
// says why the step did nothing.
func (c *Cluster) Apply(step scenario.Step) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case step.Fail != nil:
		c.faults.failures = append(c.faults.failures, failure{*step.Fail, c.faults.newNumber()})
	case step.Lag != nil:
		c.faults.lags = append(c.faults.lags, lag{step.Lag.Resource, time.Now().Add(step.Lag.For.Duration), c.faults.newNumber()})
	case step.Break != nil:
		return c.breakWatches(step.Break.Resource, step.Break.For.Duration)
	default:
		return c.write(step)
	}
	return nil
}

func (c *Cluster) write(step scenario.Step) error {
	if m := cmp.Or(step.Create, step.Recreate); m != nil {
		return c.createStep(*m, step.Recreate != nil)
	}
	ref, _ := step.Subject()
	switch t, object := c.find(ref); {
	case object == nil:
		return errMissing
	case step.Update != nil:
		return c.updateStep(t, object, step.Update)
	case step.Delete != nil:
		return c.remove(t, object, step.Delete.Force)
	default:
		return c.podStep(object.(*v1.Pod), step)
	}
}

func (c *Cluster) find(ref scenario.Ref) (*table, scenario.Object) {
	group := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group
	var found *table
	var object scenario.Object
	for _, t := range c.tables {
		if t.kind != ref.Kind || ref.APIVersion != "" && t.resource.Group != group || found != nil && found.resource.Group < t.resource.Group {
			continue
		}
		if match := cmp.Or(t.objects[key{ref.Namespace, ref.Name}], t.objects[key{cmp.Or(ref.Namespace, "default"), ref.Name}]); match != nil {
			found, object = t, match
		}
	}
	return found, object
}

func (c *Cluster) createStep(m scenario.Manifest, replace bool) error {
	t, object, err := c.prepare(m)
	if err != nil {
		return err
	}
	if old := t.objects[keyOf(object)]; replace && old == nil {
		return errMissing
	} else if replace {
		if err := c.remove(t, old, true); err != nil {
			return err
		}
	}
	_, err = c.create(t, object, c.stepActor)
	return err
}

// remove deletes an object, and for a namespace its contents first. Force also
// takes off finalizers.
func (c *Cluster) remove(t *table, object scenario.Object, force bool) error {
	if t.resource == namespaces && object.GetName() != "default" && object.GetName() != "kube-system" {
		for _, resource := range slices.SortedFunc(maps.Keys(c.tables), func(a, b schema.GroupResource) int { return strings.Compare(a.String(), b.String()) }) {
			for _, content := range c.tables[resource].list(object.GetName()) {
				if err := c.remove(c.tables[resource], content, true); err != nil {
					return err
				}
			}
		}
	}
	var options metav1.DeleteOptions
	if force {
		options.GracePeriodSeconds = ptr.To[int64](0)
	}
	left, err := c.delete(t, keyOf(object), options, c.stepActor)
	if err == nil && force && len(left.GetFinalizers()) > 0 {
		released := clone(left)
		released.SetFinalizers(nil)
		_, err = c.update(t, released, "", c.stepActor)
	}
	return err
}

func (c *Cluster) updateStep(t *table, old scenario.Object, u *scenario.Update) error {
	next, subresource := clone(old), ""
	if len(u.Patch) > 0 {
		var err error
		if next, err = patched(old, types.MergePatchType, u.Patch); err != nil {
			return err
		}
	}
	next.SetLabels(edited(next.GetLabels(), u.Labels))
	next.SetAnnotations(edited(next.GetAnnotations(), u.Annotations))
	switch next := next.(type) {
	case *v1.Pod:
		for _, toleration := range u.Tolerations {
			if !slices.ContainsFunc(next.Spec.Tolerations, func(t v1.Toleration) bool { return t.MatchToleration(&toleration) }) {
				next.Spec.Tolerations = append(next.Spec.Tolerations, *toleration.DeepCopy())
			}
		}
		for name, value := range u.NodeSelector {
			next.Spec.NodeSelector = withKey(next.Spec.NodeSelector, name, value)
		}
	case *v1.Node:
		if u.Taints != nil {
			next.Spec.Taints = slices.Clone(*u.Taints)
		}
		next.Spec.Unschedulable = ptr.Deref(u.Unschedulable, next.Spec.Unschedulable)
		for name, quantity := range u.Allocatable {
			next.Status.Allocatable = withKey(next.Status.Allocatable, name, quantity.DeepCopy())
			next.Status.Capacity = withKey(next.Status.Capacity, name, quantity.DeepCopy())
		}
		if same(&next.Spec, &old.(*v1.Node).Spec) {
			subresource = "status"
		}
	case *v1.ConfigMap:
		for name, value := range u.Data {
			next.Data = withKey(next.Data, name, value)
		}
	}
	if keyOf(next) != keyOf(old) {
		return errors.New("a patch cannot rename an object")
	}
	// A step may change both spec and status, which takes two writes.
	withStatus := len(u.Patch)+len(u.Allocatable) > 0 && subresource == "" && (part(next, "Status").IsValid() || t.custom != nil && t.custom.hasStatus)
	var forStatus scenario.Object
	if withStatus {
		forStatus = clone(next)
		forStatus.SetResourceVersion("")
	}
	_, err := c.update(t, next, subresource, c.stepActor)
	if err == nil && withStatus && t.objects[keyOf(old)] != nil {
		_, err = c.update(t, forStatus, "status", c.stepActor)
	}
	return err
}

func edited(values map[string]string, edits map[string]*string) map[string]string {
	for name, value := range edits {
		if value == nil {
			delete(values, name)
		} else {
			values = withKey(values, name, *value)
		}
	}
	return values
}

func (c *Cluster) podStep(pod *v1.Pod, step scenario.Step) error {
	if step.Resize != nil {
		pod = c.controllers.beforeResize(pod)
	}
	t, next, subresource := c.table(pods), clone(pod), "status"
	switch {
	case step.Bind != nil:
		return c.bind(&v1.Binding{
			ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}, Target: v1.ObjectReference{Name: step.Bind.Node},
		}, c.stepActor)
	case (step.Finish != nil || step.Terminate != nil) && pod.Spec.NodeName == "":
		return errors.New("the pod is not bound")
	case step.Terminate != nil:
		c.controllers.stuck[pod.UID] = true
		return c.remove(t, pod, false)
	case step.Finish != nil:
		next.Status.Phase = v1.PodSucceeded
	case step.Nominate != nil:
		next.Status.NominatedNodeName = step.Nominate.Node
	case step.Ungate != nil:
		next.Spec.SchedulingGates, subresource = next.Spec.SchedulingGates[min(1, len(next.Spec.SchedulingGates)):], ""
	case step.Resize != nil:
		resources := &next.Spec.Containers[0].Resources
		for name, quantity := range step.Resize.Requests {
			resources.Requests = withKey(resources.Requests, name, quantity.DeepCopy())
			if _, limited := resources.Limits[name]; limited {
				resources.Limits[name] = quantity.DeepCopy()
			}
		}
		subresource = "resize"
	}
	_, err := c.update(t, next, subresource, c.stepActor)
	return err
}
