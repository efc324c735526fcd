package signature_test

import (
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/finding/needs"
	"github.com/schedshake/schedshake/internal/finding/signature"
)

func TestASignatureOfFormat1KeepsItsMeaning(t *testing.T) {
	for _, c := range []struct{ old, covers, other, needs string }{
		{"no-lost-wakeup: rejected by Slots, then *", "no-lost-wakeup: rejected by Slots", "no-lost-wakeup: rejected by Mine", ""},
		{"no-lost-wakeup: rejected by Slots, then another pod changed", "no-lost-wakeup: rejected by Slots", "no-lost-wakeup: still gated by Slots", ""},
		{"no-lost-wakeup: rejected by Slots, then the pod changed", "no-lost-wakeup: rejected by Slots", "no-lost-wakeup: rejected by Mine", "update Pod"},
		{"no-lost-wakeup: rejected by NodeResourcesFit (resources), then a node's resources changed", "no-lost-wakeup: rejected by NodeResourcesFit", "no-lost-wakeup: rejected by NodePorts", "update Node"},
		{"no-lost-wakeup: rejected by InterPodAffinity (another pod's anti-affinity), then a node was deleted", "no-lost-wakeup: rejected by InterPodAffinity", "", "Pod.podAntiAffinity, delete Node"},
		{"no-lost-wakeup: rejected by InterPodAffinity *, with a namespace selector), then *", "no-lost-wakeup: rejected by InterPodAffinity", "", "Pod.namespaceSelector"},
		{"no-lost-wakeup: an assumed pod was bound elsewhere", "no-lost-wakeup: rejected by NodePorts", "no-lost-pod: rejected by NodePorts", "bind Pod"},
		{"no-lost-wakeup: a pod group, still gated by SchedulingGates", "no-lost-wakeup: still gated by SchedulingGates", "", "Pod.schedulingGroup or Pod.workloadRef"},
		{"*, with amounts beyond int64*", "legal-placement: resources", "", "huge amount"},
		{"legal-placement: * [after a relist showed a new pod under an old name]", "legal-placement: taint", "no-crash: panic", "break pods, recreate Pod"},
		{"legal-placement: resources *[with enormous amounts]", "legal-placement: resources", "legal-placement: taint", "huge amount"},
		{"no-lost-pod: a pod that was recreated stays in flight", "no-lost-pod: a deleted pod stays in flight", "no-lost-pod: a pod stays in flight", "recreate Pod"},
		{"no-crash: panic in queue.(*Queue).Add", "no-crash: panic in queue.(*Queue).Add", "no-crash: panic in queue.(*OtherQueue).Add", ""},
		{"mine: rejected by A, then a node was deleted", "mine: rejected by A, then a node was deleted", "mine: rejected by A", ""},
	} {
		got := signature.Parse(c.old)
		if !got.Covers(c.covers) || c.other != "" && got.Covers(c.other) || strings.Join(got.Needs, ", ") != c.needs {
			t.Errorf("%q has become %q", c.old, got)
		}
		for _, need := range got.Needs {
			if err := needs.Check(need); err != nil {
				t.Error(err)
			}
		}
		if again := signature.Parse(got.String()); again.String() != got.String() {
			t.Errorf("%q is read as %q", got, again)
		}
	}
}

func TestNeedsNarrowASignature(t *testing.T) {
	broad, narrow := signature.Parse("a: b [needs lag]"), signature.Parse("a: b [needs delete Pod, lag pods]")
	if !broad.Includes(narrow) || narrow.Includes(broad) || broad.Includes(signature.Parse("a: c [needs lag]")) {
		t.Error("only the broad one includes the other")
	}
	if got := narrow.Shared(signature.Parse("a: b [needs delete Node, lag nodes]")).String(); got != broad.String() {
		t.Errorf("they share %q", got)
	}
}
