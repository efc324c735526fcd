package framework

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"

	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// How a pod joins a queue and a gang.
const (
	QueueLabel        = "schedshake.io/queue"
	GangLabel         = "schedshake.io/gang"
	GangMinAnnotation = "schedshake.io/gang-min"
)

// PodInfo is a pod with what plugins need of it worked out once. It is never changed once built.
type PodInfo struct {
	Pod      *v1.Pod
	Key      string
	Priority int32
	Requests resources.List
	// Queue is empty for a pod outside the queue tree.
	Queue string
	// Gang is namespace/name, or empty. GangMin is 0 when the annotation is not a positive number.
	Gang    string
	GangMin int
	// Affinity and AntiAffinity are the required terms.
	Affinity, AntiAffinity []AffinityTerm

	// Node is where the pod is bound or assumed.
	Node string
	// AssumedAt is the cache generation that first held the pod, or 0 if the pod is not merely assumed.
	AssumedAt uint64
}

// NewPodInfo parses a pod.
func NewPodInfo(pod *v1.Pod) *PodInfo {
	info := &PodInfo{
		Pod:      pod,
		Key:      Key(pod),
		Priority: corev1helpers.PodPriority(pod),
		Requests: resources.OfPod(pod),
		Queue:    pod.Labels[QueueLabel],
		Node:     pod.Spec.NodeName,
	}
	if gang := pod.Labels[GangLabel]; gang != "" {
		info.Gang = pod.Namespace + "/" + gang
		if minimum, err := strconv.Atoi(pod.Annotations[GangMinAnnotation]); err == nil {
			info.GangMin = max(minimum, 0)
		}
	}
	if affinity := pod.Spec.Affinity; affinity != nil {
		if affinity.PodAffinity != nil {
			info.Affinity = newAffinityTerms(pod, affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
		}
		if affinity.PodAntiAffinity != nil {
			info.AntiAffinity = newAffinityTerms(pod, affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
		}
	}
	return info
}

// Key returns namespace/name.
func Key(pod *v1.Pod) string { return pod.Namespace + "/" + pod.Name }

// Assumed reports whether the pod holds room that the API has not confirmed.
func (p *PodInfo) Assumed() bool { return p.AssumedAt != 0 }

// Terminating reports whether the pod has been asked to go.
func (p *PodInfo) Terminating() bool { return p.Pod.DeletionTimestamp != nil }

// Differs reports whether two versions of a pod could be scheduled differently, or could affect other
// pods differently. It looks only at what the API lets change.
func (p *PodInfo) Differs(other *PodInfo) bool {
	if p.Pod == other.Pod {
		return false
	}
	a, b := &p.Pod.Spec, &other.Pod.Spec
	return p.GangMin != other.GangMin || p.Terminating() != other.Terminating() ||
		len(a.SchedulingGates) != len(b.SchedulingGates) ||
		!slices.Equal(p.Requests, other.Requests) ||
		!maps.Equal(p.Pod.Labels, other.Pod.Labels) ||
		!maps.Equal(a.NodeSelector, b.NodeSelector) ||
		!slices.EqualFunc(a.Tolerations, b.Tolerations, func(x, y v1.Toleration) bool { return x.MatchToleration(&y) }) ||
		!reflect.DeepEqual(a.Affinity, b.Affinity)
}

// AffinityTerm is a parsed pod affinity or anti-affinity term.
type AffinityTerm struct {
	TopologyKey       string
	selector          labels.Selector
	namespaces        []string
	namespaceSelector labels.Selector
}

// NewAffinityTerm parses one of owner's terms.
func NewAffinityTerm(owner *v1.Pod, term *v1.PodAffinityTerm) AffinityTerm {
	parsed := AffinityTerm{TopologyKey: term.TopologyKey, selector: Selector(term.LabelSelector), namespaces: term.Namespaces}
	if term.NamespaceSelector != nil {
		parsed.namespaceSelector = Selector(term.NamespaceSelector)
	} else if len(term.Namespaces) == 0 {
		parsed.namespaces = []string{owner.Namespace}
	}
	return parsed
}

func newAffinityTerms(owner *v1.Pod, terms []v1.PodAffinityTerm) []AffinityTerm {
	parsed := make([]AffinityTerm, len(terms))
	for i := range terms {
		parsed[i] = NewAffinityTerm(owner, &terms[i])
	}
	return parsed
}

// MatchesLabels reports whether the term would select a pod in the right namespace.
func (t *AffinityTerm) MatchesLabels(pod *v1.Pod) bool {
	return t.selector.Matches(labels.Set(pod.Labels))
}

// Matches reports whether the term selects a pod.
func (t *AffinityTerm) Matches(pod *v1.Pod, namespaceLabels func(name string) labels.Set) bool {
	if !t.MatchesLabels(pod) {
		return false
	}
	return slices.Contains(t.namespaces, pod.Namespace) ||
		t.namespaceSelector != nil && t.namespaceSelector.Matches(namespaceLabels(pod.Namespace))
}

// Selector parses a label selector. An empty one matches everything. A nil one matches nothing, and so
// does a malformed one, so that one bad object cannot fail the cycles of other pods.
func Selector(selector *metav1.LabelSelector) labels.Selector {
	if selector != nil && len(selector.MatchExpressions) == 0 {
		// The common case skips validation, which costs more than every match that follows.
		return labels.ValidatedSetSelector(selector.MatchLabels)
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil {
		return labels.Nothing()
	}
	return parsed
}
