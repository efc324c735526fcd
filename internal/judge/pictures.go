package judge

import (
	"cmp"
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Picture returns the objects of a kind in one state of the cluster, in the order of their creation. It is how a
// user's rule gets what a View gives ours.
type Picture func(kind string) []scenario.Object

func kindOf(object scenario.Object) string {
	if loose, ok := object.(*unstructured.Unstructured); ok {
		return loose.GetKind()
	}
	return reflect.TypeOf(object).Elem().Name()
}

// revisionsOf lists the writes to a kind.
func (c *Case) revisionsOf(kind string) []int {
	if c.byKind == nil {
		c.byKind = map[string][]int{}
		for i, write := range c.Writes {
			kind := kindOf(cmp.Or(write.New, write.Old))
			c.byKind[kind] = append(c.byKind[kind], i+1)
		}
	}
	return c.byKind[kind]
}

// PictureAt returns the API's own state at a revision.
func (c *Case) PictureAt(revision int) Picture {
	return func(kind string) (objects []scenario.Object) {
		places := map[[2]string]int{}
		for _, at := range c.revisionsOf(kind) {
			if at > revision {
				break
			}
			write := c.Writes[at-1]
			subject := cmp.Or(write.New, write.Old)
			name := [2]string{subject.GetNamespace(), subject.GetName()}
			if place, seen := places[name]; seen && write.Old != nil {
				objects[place] = write.New
			} else {
				places[name], objects = len(objects), append(objects, write.New)
			}
		}
		return slices.DeleteFunc(objects, func(object scenario.Object) bool { return object == nil })
	}
}

// mostPictures bounds the time that one bind can take.
const mostPictures = 2000

// Binds returns the pods that the scheduler has bound, each as that left it.
func (c *Case) Binds() (pods []*v1.Pod) {
	for _, call := range c.Calls {
		if call.Resource == "pods/binding" && call.Writes > 0 {
			pods = append(pods, c.Writes[call.Revision].New.(*v1.Pod))
		}
	}
	return pods
}

// AnyPicture reports whether a test passes on some picture that the scheduler could have held when it placed a
// pod. It is not sure if there were too many. Each kind has its own informer, and so its own lag, but only those
// that the test reads are varied.
func (c *Case) AnyPicture(bound *v1.Pod, test func(pod *v1.Pod, picture Picture) bool) (passes, sure bool) {
	subject := c.index.podsByUID[bound.UID]
	v := c.ViewUpTo(subject, subject.Bind.Moment, subject.Bind.Process)
	type choice struct {
		name          string
		taken, number int
	}
	var choices []choice
	choose := func(name string, number int) int {
		i := slices.IndexFunc(choices, func(c choice) bool { return c.name == name })
		if i < 0 {
			i, choices = len(choices), append(choices, choice{name, 0, number})
		}
		return choices[i].taken
	}
	revision := func(kind string) int {
		inWindow := slices.DeleteFunc(slices.Clone(c.revisionsOf(kind)), func(at int) bool { return at <= v.From.Revision || at > v.To.Revision })
		// The newest comes first, since it is the likeliest.
		return append([]int{v.From.Revision}, inWindow...)[len(inWindow)-choose(kind, len(inWindow)+1)]
	}
	for range mostPictures {
		pod := v.Versions[len(v.Versions)-1-choose("the pod", len(v.Versions))]
		pod = placed(pod, bound.Spec.NodeName)
		if test(pod, func(kind string) []scenario.Object {
			if kind == "Pod" {
				return v.podsSeen(pod, revision(kind), choose("plans", 2) == 1)
			}
			return c.PictureAt(revision(kind))(kind)
		}) {
			return true, true
		}
		for len(choices) > 0 && choices[len(choices)-1].taken == choices[len(choices)-1].number-1 {
			choices = choices[:len(choices)-1]
		}
		if len(choices) == 0 {
			return false, true
		}
		choices[len(choices)-1].taken++
	}
	return false, false
}

func placed(pod *v1.Pod, node string) *v1.Pod {
	next := *pod
	next.Spec.NodeName = node
	return &next
}

// podsSeen returns the pods of a revision, with the subject on its node, and with those that the scheduler
// had placed before it, whether or not it had heard of their binds. With plans, the pods for which it had only
// chosen a node are on that too.
func (v *View) podsSeen(subject *v1.Pod, revision int, plans bool) (pods []scenario.Object) {
	for _, pod := range v.index.Pods {
		version, node := pod.At(revision), ""
		if pod.Bind != nil && !pod.Bind.Failed && pod.Bind.Process == v.Process && v.placedBefore(pod) {
			node = v.Writes[pod.Bind.Revision].New.(*v1.Pod).Spec.NodeName
		} else if last := v.lastAttempt(pod, v.To.At); plans && last != nil {
			node = last.Node
		}
		if version == nil && node != "" && pod.Since[1] > revision {
			version = pod.First
		}
		switch {
		case pod == v.Subject:
			pods = append(pods, subject)
		case version != nil && version.Spec.NodeName == "" && node != "":
			pods = append(pods, placed(version, node))
		case version != nil:
			pods = append(pods, version)
		}
	}
	return pods
}

// placedBefore compares the last choices of a node for a pod and for the subject, or else their binds.
func (v *View) placedBefore(pod *PodLife) bool {
	if !v.Promises.Attempts {
		return pod.Bind.Revision < v.Subject.Bind.Revision
	}
	return len(pod.Attempts) > 0 && v.decidedFirst(pod)
}
