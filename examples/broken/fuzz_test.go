package broken_test

import (
	"context"
	"flag"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedshake/schedshake/examples/broken"
	"github.com/schedshake/schedshake/examples/tier"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/invariants"
	"github.com/schedshake/schedshake/targets/kube"
)

func fuzz(f *testing.F, plugin func(fwk.Handle) fwk.Plugin, options ...harness.Option) {
	if flag.Lookup("test.run").Value.String() == "" && flag.Lookup("test.fuzz").Value.String() == "" {
		f.Skip("meant to fail: choose it with -run or with stress")
	}
	factory := func(_ context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
		return plugin(handle), nil
	}
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(broken.Name, factory)), options...)
}

var podTiers = harness.WithPodLabel(tier.Label, "gold", "silver")

func FuzzMissingHint(f *testing.F) {
	fuzz(f, func(fwk.Handle) fwk.Plugin { return broken.MissingHint{} }, podTiers, harness.WithNodeLabel(tier.Label, "gold", "silver"))
}

func FuzzPodWriter(f *testing.F) {
	fuzz(f, func(fwk.Handle) fwk.Plugin { return broken.PodWriter{} })
}

func FuzzEagerPreemptor(f *testing.F) {
	fuzz(f, func(h fwk.Handle) fwk.Plugin { return broken.EagerPreemptor{Handle: h} }, podTiers)
}

func FuzzOverfiller(f *testing.F) {
	fuzz(f, func(h fwk.Handle) fwk.Plugin { return broken.Overfiller{Handle: h} })
}

func FuzzRacyCounter(f *testing.F) {
	fuzz(f, func(fwk.Handle) fwk.Plugin { return &broken.RacyCounter{} })
}

func FuzzLockInverter(f *testing.F) {
	fuzz(f, func(fwk.Handle) fwk.Plugin { return &broken.LockInverter{} })
}

func FuzzTicketBinder(f *testing.F) {
	fuzz(f, func(h fwk.Handle) fwk.Plugin { return &broken.TicketBinder{Handle: h} },
		harness.WithRule(invariants.Rule{Name: "unique-tickets", Summary: "No process gives a ticket out twice.", Check: uniqueTickets}))
}

func uniqueTickets(c *invariants.Case) {
	type ticket struct {
		process int
		number  string
	}
	holders := map[ticket]string{}
	for _, call := range c.Calls {
		if call.Resource != "pods/binding" || call.Writes == 0 {
			continue
		}
		t := ticket{call.Process, c.Writes[call.Revision].New.GetAnnotations()[broken.TicketAnnotation]}
		if holder, taken := holders[t]; taken && t.number != "" {
			c.Violated("a ticket given out twice", "pods %s and %s both have ticket %s", holder, call.Name, t.number)
		} else {
			c.Holds()
		}
		holders[t] = call.Name
	}
}
