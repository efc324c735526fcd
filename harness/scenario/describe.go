package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// String describes the step in one line, for a report.
func (s Step) String() string {
	subject, _ := s.Subject()
	switch {
	case s.Create != nil:
		return "create " + s.Create.String()
	case s.Recreate != nil:
		return "recreate " + s.Recreate.String()
	case s.Update != nil:
		return fmt.Sprintf("update %s: %s", subject, s.Update.changes())
	case s.Delete != nil && s.Delete.Force:
		return fmt.Sprintf("delete %s at once", subject)
	case s.Delete != nil:
		return fmt.Sprintf("delete %s", subject)
	case s.Finish != nil:
		return fmt.Sprintf("finish %s", subject)
	case s.Terminate != nil:
		return fmt.Sprintf("leave %s terminating", subject)
	case s.Resize != nil:
		return fmt.Sprintf("resize %s to %s", subject, quantities(s.Resize.Requests))
	case s.Ungate != nil:
		return fmt.Sprintf("ungate %s", subject)
	case s.Nominate != nil && s.Nominate.Node == "":
		return fmt.Sprintf("clear the nomination of %s from outside", subject)
	case s.Nominate != nil:
		return fmt.Sprintf("nominate %s to %s from outside", subject, s.Nominate.Node)
	case s.Bind != nil:
		return fmt.Sprintf("bind %s to %s from outside", subject, s.Bind.Node)
	case s.Wait != nil:
		return "wait " + s.Wait.Duration.String()
	case s.Settle != nil:
		return "settle"
	case s.Fail != nil:
		return s.Fail.describe()
	case s.Lag != nil:
		return fmt.Sprintf("lag the watch of %s by %v", s.Lag.Resource, s.Lag.For.Duration)
	case s.Break != nil:
		return fmt.Sprintf("break the watch of %s, forcing a relist", s.Break.Resource)
	case s.Restart != nil:
		return "restart the scheduler"
	case s.Pause != nil:
		return s.Pause.describe()
	case s.Custom != nil:
		return fmt.Sprintf("%s (choice %d)", s.Custom.Name, s.Custom.Choice)
	}
	return "do nothing"
}

func (f *Fail) describe() string {
	var notes details
	notes.add(f.Code != 0, "code %d", f.Code)
	notes.add(f.Skip > 0, "skip %d", f.Skip)
	notes.add(f.Count > 1, "%d times", f.Count)
	notes.add(f.After, "after it takes effect")
	return "fail the next " + f.Call + notes.inBrackets()
}

func (p *Pause) describe() string {
	var notes details
	notes.add(p.Key != "", "for %s", p.Key)
	notes.add(p.Skip > 0, "hit %d", p.Skip+1)
	notes.add(p.Count > 1, "%d times", p.Count)
	return fmt.Sprintf("pause %v at %s%s", p.For.Duration, p.At, notes.inBrackets())
}

// String names the object, such as "pod p0" or "pod team/p0".
func (r Ref) String() string {
	if r.Namespace == "" || r.Namespace == "default" {
		return strings.ToLower(r.Kind) + " " + r.Name
	}
	return strings.ToLower(r.Kind) + " " + r.Namespace + "/" + r.Name
}

// String names the object and what about it matters to a scheduler.
func (m Manifest) String() string {
	var notes details
	labels := maps.Clone(m.GetLabels())
	if labels[v1.LabelHostname] == m.GetName() {
		delete(labels, v1.LabelHostname)
	}
	notes.add(len(labels) > 0, "labels %s", pairs(labels))
	notes.add(len(m.GetAnnotations()) > 0, "annotations %s", pairs(m.GetAnnotations()))
	notes.add(len(m.GetFinalizers()) > 0, "finalizer")
	switch o := m.Object.(type) {
	case *v1.Pod:
		notes.pod(&o.Spec)
	case *v1.Node:
		room := o.Status.Allocatable
		if room == nil {
			room = o.Status.Capacity
		}
		notes.add(len(room) > 0, "%s", quantities(room))
		notes.add(len(o.Spec.Taints) > 0, "taint %s", taints(o.Spec.Taints))
		notes.add(o.Spec.Unschedulable, "cordoned")
	case *schedulingv1.PriorityClass:
		notes.add(true, "value %d", o.Value)
	case *policyv1.PodDisruptionBudget:
		notes.add(true, "covers %s", selector(o.Spec.Selector))
		notes.add(o.Spec.MinAvailable != nil, "minAvailable %v", o.Spec.MinAvailable)
	case *v1.ConfigMap:
		notes.add(len(o.Data) > 0, "%s", pairs(o.Data))
	}
	return m.Ref().String() + notes.inBrackets()
}

type details []string

func (d *details) add(when bool, format string, args ...any) {
	if when {
		*d = append(*d, fmt.Sprintf(format, args...))
	}
}

func (d *details) inBrackets() string {
	if len(*d) == 0 {
		return ""
	}
	return " (" + strings.Join(*d, "; ") + ")"
}

func (d *details) pod(spec *v1.PodSpec) {
	d.add(spec.NodeName != "", "on %s", spec.NodeName)
	d.add(spec.PriorityClassName != "", "priority %s", spec.PriorityClassName)
	for _, c := range spec.InitContainers {
		sidecar := c.RestartPolicy != nil && *c.RestartPolicy == v1.ContainerRestartPolicyAlways
		d.add(!sidecar, "init container %s", quantities(c.Resources.Requests))
		d.add(sidecar, "sidecar %s", quantities(c.Resources.Requests))
	}
	for _, c := range spec.Containers {
		d.add(len(c.Resources.Requests) > 0, "%s", quantities(c.Resources.Requests))
		d.add(len(c.Resources.Limits) > 0, "limit %s", quantities(c.Resources.Limits))
	}
	for _, c := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, port := range c.Ports {
			d.add(port.HostPort != 0, "host port %d", port.HostPort)
		}
	}
	d.add(spec.HostNetwork, "host network")
	if spec.Resources != nil {
		d.add(true, "pod-level %s", quantities(spec.Resources.Requests))
	}
	d.add(len(spec.Tolerations) > 0, "tolerates %s", tolerations(spec.Tolerations))
	d.add(len(spec.NodeSelector) > 0, "node selector %s", pairs(spec.NodeSelector))
	if a := spec.Affinity; a != nil {
		d.add(a.NodeAffinity != nil, "node affinity")
		if a.PodAffinity != nil {
			d.terms("near", a.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
		}
		if a.PodAntiAffinity != nil {
			d.terms("away from", a.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
		}
	}
	for _, c := range spec.TopologySpreadConstraints {
		d.add(true, "spreads %s by %s", selector(c.LabelSelector), lastPart(c.TopologyKey))
	}
	for _, volume := range spec.Volumes {
		d.add(true, "volume %s", volume.Name)
	}
	d.add(len(spec.ResourceClaims) > 0, "claims devices")
	d.add(len(spec.SchedulingGates) > 0, "gated")
}

func (d *details) terms(relation string, terms []v1.PodAffinityTerm) {
	for _, term := range terms {
		d.add(true, "%s %s by %s", relation, selector(term.LabelSelector), lastPart(term.TopologyKey))
	}
}

func (u *Update) changes() string {
	var notes details
	for _, part := range []struct {
		noun  string
		edits map[string]*string
	}{{"label", u.Labels}, {"annotation", u.Annotations}} {
		for _, key := range slices.Sorted(maps.Keys(part.edits)) {
			if value := part.edits[key]; value != nil {
				notes.add(true, "%s %s=%s", part.noun, lastPart(key), *value)
			} else {
				notes.add(true, "remove %s %s", part.noun, lastPart(key))
			}
		}
	}
	notes.add(len(u.Tolerations) > 0, "add toleration %s", tolerations(u.Tolerations))
	notes.add(len(u.NodeSelector) > 0, "add node selector %s", pairs(u.NodeSelector))
	if u.Taints != nil {
		notes.add(len(*u.Taints) == 0, "remove taints")
		notes.add(len(*u.Taints) > 0, "taint %s", taints(*u.Taints))
	}
	if u.Unschedulable != nil {
		notes.add(*u.Unschedulable, "cordon")
		notes.add(!*u.Unschedulable, "uncordon")
	}
	notes.add(len(u.Allocatable) > 0, "allocatable %s", quantities(u.Allocatable))
	notes.add(len(u.Data) > 0, "%s", pairs(u.Data))
	notes.add(len(u.Patch) > 0, "patch %s", u.Patch)
	notes.add(len(notes) == 0, "no change")
	return strings.Join(notes, "; ")
}

func lastPart(key string) string { return key[strings.LastIndex(key, "/")+1:] }

func pairs(values map[string]string) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, lastPart(key)+"="+strings.Join(strings.Fields(values[key]), " "))
	}
	return strings.Join(parts, " ")
}

func quantities(list v1.ResourceList) string {
	values := map[string]string{}
	for name, quantity := range list {
		values[string(name)] = quantity.String()
	}
	return pairs(values)
}

func taints(list []v1.Taint) string {
	var parts []string
	for _, taint := range list {
		parts = append(parts, lastPart(taint.ToString()))
	}
	return strings.Join(parts, " ")
}

func tolerations(list []v1.Toleration) string {
	var parts []string
	for _, toleration := range list {
		if toleration.Key == "" {
			toleration.Key = "everything"
		}
		parts = append(parts, lastPart(toleration.Key))
	}
	return strings.Join(parts, " ")
}

func selector(s *metav1.LabelSelector) string {
	switch {
	case s == nil:
		return "no pods"
	case len(s.MatchLabels)+len(s.MatchExpressions) == 0:
		return "all pods"
	}
	return metav1.FormatLabelSelector(s)
}
