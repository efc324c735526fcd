package signature

import (
	"regexp"
	"slices"
)

// A signature of format 1 says in words what came before the finding. Users' known lists, repros and
// output folders hold those. Each phrase becomes the needs that it stood for, so that an entry covers
// no more than it did.

const (
	anyNodeChange = "add Node or update Node or delete Node"
	nomination    = "preemption or nominate Pod or fail or Pod.annotations"
	podLeaves     = "delete Pod or preemption or fail or Pod.annotations"
	podGroup      = "Pod.schedulingGroup or Pod.workloadRef"
	anyRejection  = "no-lost-wakeup: rejected by *"
)

type phrase struct {
	pattern     *regexp.Regexp
	replacement string
	needs       []string
}

func means(pattern, replacement string, needs ...string) phrase {
	return phrase{regexp.MustCompile(pattern), replacement, needs}
}

var phrases = []phrase{
	means(` ?\[after a relist showed a new pod under an old name\]`, "", "break pods", "recreate Pod"),
	means(` ?\[after a pod left during its attempt\]`, "", "delete Pod or bind Pod or fail or preemption"),
	means(` ?\[after a pod changed during its attempt\]`, "", "update Pod"),
	means(`, with amounts beyond int64| ?\[with enormous amounts\]`, "", "huge amount"),
	means(`, with an empty selector`, "", "empty selector"),
	means(`, for a pod without labels`, "", "unlabelled Pod"),
	means(`, with a namespace selector`, "", "Pod.namespaceSelector"),
	means(`, which another pod had shared`, "", "bind Pod or Pod.nodeName or fail or nominate Pod"),
	means(`, (in|for) a pod group|(: )a pod group, `, "$2", podGroup),
	means(` ?\[with a broken queue tree\]`, "", "Queue"),
	means(` ?\[after it reread a changing pod\]`, "", "delete Pod or update Pod or bind Pod"),
	means(` ?\[overlooking a pod whose node came back\]`, "", "recreate Node"),
	means(` ?\[(overlooking a victim that had not left|in a session with preempt or reclaim)\]`, "", "preemption"),
	means(` ?\[overlooking a pod placed at the same time\]`, ", within one session"),

	means(`a pod that was recreated stays in flight`, "a deleted pod stays in flight", "recreate Pod"),
	means(`a pod that had been assumed is in no queue`, "a pending pod is in no queue", "Node"),
	means(`for a preemptor that had been replaced`, "*", "recreate Pod"),
	means(`^.*room is kept for a nominee that is being deleted`, anyRejection, "Pod.finalizers"),
	means(`^.*an assumed pod changed before it was bound`, anyRejection, "update Pod", "pause or lag or break or Pod.annotations"),
	means(`^.*an assumed pod was bound elsewhere`, anyRejection, "bind Pod"),
	means(`^.*a nominee left before its nomination was written`, anyRejection, nomination, "delete Pod"),

	means(` ?\(pod affinity\)`, "", "Pod.podAffinity"),
	means(` ?(\([^(]*|\*)anti-affinity\)`, "", "Pod.podAntiAffinity"),
	means(`(rejected by [^,(]*?) ?(\([^*][^)]*\)|\*[^,(]*\))`, "$1"),
	means(`(, )?then a node was added`, "", "add Node or break nodes or lag nodes"),
	means(`(, )?then a node was deleted`, "", "delete Node"),
	means(`(, )?then a node's \w+ changed`, "", "update Node"),
	means(`(, )?then a node changed|, on an old view of the nodes`, "", anyNodeChange),
	means(`(, )?then (the|another) pod's \w+ changed|(, )?then the pod changed`, "", "update Pod"),
	means(`(, )?then (the|another) pod (was deleted|began to terminate)`, "", podLeaves),
	means(`(, )?then a pod was bound and deleted while the watch was broken`, "", "break pods"),
	means(`(, )?then a (nomination ended|nominee was bound elsewhere)`, "", nomination),
	means(`(, )?then the CSINode was deleted`, "", "delete CSINode"),
	means(`(rejected by .*?)(, (and )?then .*|, though nothing in the API kept it out)`, "$1"),
	means(`(rejected by \w+) ?\*$`, "$1*"),
	means(`^(no-lost-wakeup: (rejected|still gated) by \w+) and [\w ]+$`, "$1"),
}

// ours matches the signatures that may have such phrases. A rule of a user's keeps its words.
var ours = regexp.MustCompile(`^(\*|no-\S+|legal-placement|justified-eviction|cache-matches-api|metrics-match|queue-quota|gang-atomicity)`)

var starAfterWord = regexp.MustCompile(`([^:]) \*$`)

func fromFormat1(text string) Signature {
	s := Signature{Symptom: text}
	if !ours.MatchString(text) {
		return s
	}
	for _, p := range phrases {
		if p.pattern.MatchString(s.Symptom) {
			s.Symptom, s.Needs = p.pattern.ReplaceAllString(s.Symptom, p.replacement), append(s.Needs, p.needs...)
		}
	}
	if slices.Sort(s.Needs); len(s.Needs) > 0 {
		// A * may have stood for nothing but a phrase.
		s.Symptom, s.Needs = starAfterWord.ReplaceAllString(s.Symptom, "$1*"), slices.Compact(s.Needs)
	}
	return s
}
