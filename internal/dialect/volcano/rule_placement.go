package volcano

import (
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/judge"
)

// placement returns what closes the kind of an illegal bind, and false if the bind
// may be legal after all: a victim counts for no spread from when it is chosen.
func (v *view) placement(node string, found *judge.Objection, objecting []judge.Filter) (phrase string, illegal bool) {
	legalWithout := func(is func(*judge.PodLife) bool) bool {
		rest := *v
		rest.Without = slices.DeleteFunc(slices.Clone(v.index.Pods), func(pod *judge.PodLife) bool { return !is(pod) })
		remains, _ := rest.FirstObjection(node, objecting)
		return objecting != nil && remains == nil
	}
	if legalWithout(v.isPlacedInWindow) {
		// Other code keeps a session's own decisions than that which fills its cache.
		phrase = ", within one session"
	}
	return phrase, !strings.HasPrefix(found.Kind, "topology spread") || !legalWithout(v.mayHaveEvicted)
}

func (v *view) isPlacedInWindow(pod *judge.PodLife) bool {
	return pod.Bind != nil && pod.Bind.Process == v.Process && pod.Bind.Revision >= v.From.Revision
}
