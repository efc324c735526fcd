package volcano_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/dialect/volcano"
)

func configuration(actions string, tiers ...string) string {
	text := "actions: " + actions + "\ntiers:\n"
	for _, plugins := range tiers {
		text += "- plugins: [" + strings.NewReplacer("TREE", "{name: capacity, enableHierarchy: true}", "GANG", "{name: gang}", "FILTERS", "{name: predicates}").Replace(plugins) + "]\n"
	}
	return text
}

func TestVolcanoPromisesFollowTheTiers(t *testing.T) {
	const all = "enqueue, allocate, preempt, reclaim, backfill"
	oneTier := configuration(all, "{name: priority}, GANG, FILTERS, TREE")
	for name, test := range map[string]struct {
		configs []string
		on, off string
	}{
		"one tier": {[]string{oneTier},
			"Gangs Capability Tree Evictions Priority PreemptSparesGangs ReclaimSparesGangs Guarantee Allocates Backfills", "OtherTier CrowdedTier EvictsFirst Rests"},
		"two tiers":     {[]string{configuration(all, "{name: priority}, GANG", "FILTERS, TREE")}, "Priority PreemptSparesGangs Guarantee OtherTier", "ReclaimSparesGangs"},
		"a later offer": {[]string{configuration(all, "{name: priority}, GANG", "{name: pdb}")}, "Gangs", "Priority PreemptSparesGangs Guarantee OtherTier Capability Allocates"},
		"switched off":  {[]string{configuration(all, "{name: gang, enableReclaimable: false, enableJobReady: false}", "TREE")}, "Guarantee", "Gangs OtherTier"},
		"three offers":  {[]string{configuration(all, "{name: priority}, GANG, {name: conformance}")}, "CrowdedTier Priority", "Tree"},
		"reclaim first": {[]string{configuration("reclaim, allocate", "FILTERS, TREE")}, "EvictsFirst Reclaim Allocates", "Preempt Backfills"},
		"other actions": {[]string{configuration("allocate, shuffle", "FILTERS")}, "Allocates", "Evictions"},
		"an edit":       {[]string{oneTier, configuration("allocate", "GANG, FILTERS")}, "Gangs Preempt Priority", "Capability Tree Allocates"},
		"the default":   {[]string{volcano.DefaultConfig}, "Gangs Capability", "Tree Preempt Reclaim Allocates"},
	} {
		promises, err := volcano.PromisesOf(test.configs[0], test.configs[1:]...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for want, fields := range map[bool]string{true: test.on, false: test.off} {
			for field := range strings.FieldsSeq(fields) {
				if reflect.ValueOf(promises.Dialect).FieldByName(field).Bool() != want {
					t.Errorf("%s: %s is %v", name, field, !want)
				}
			}
		}
	}
}

func TestABadVolcanoConfigurationIsRefused(t *testing.T) {
	for text, cause := range map[string]string{"tiers: []": "actions: name at least one", "actions: allocate\ntiers: 3": "line 2"} {
		if _, err := volcano.Info(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}
