package dialect_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/dialect"
)

func volcanoConfig(actions string, tiers ...string) string {
	text := "actions: " + actions + "\ntiers:\n"
	for _, plugins := range tiers {
		text += "- plugins: [" + strings.NewReplacer("TREE", "{name: capacity, enableHierarchy: true}", "GANG", "{name: gang}", "FILTERS", "{name: predicates}").Replace(plugins) + "]\n"
	}
	return text
}

func TestVolcanoPromisesFollowTheTiers(t *testing.T) {
	const all = "enqueue, allocate, preempt, reclaim, backfill"
	oneTier := volcanoConfig(all, "{name: priority}, GANG, FILTERS, TREE")
	for name, test := range map[string]struct {
		configs []string
		on, off string
	}{
		"one tier": {[]string{oneTier},
			"Gangs Capability Tree Evictions Priority PreemptSparesGangs ReclaimSparesGangs Guarantee Allocates Backfills", "OtherTier CrowdedTier EvictsFirst Rests"},
		"two tiers":     {[]string{volcanoConfig(all, "{name: priority}, GANG", "FILTERS, TREE")}, "Priority PreemptSparesGangs Guarantee OtherTier", "ReclaimSparesGangs"},
		"a later offer": {[]string{volcanoConfig(all, "{name: priority}, GANG", "{name: pdb}")}, "Gangs", "Priority PreemptSparesGangs Guarantee OtherTier Capability Allocates"},
		"switched off":  {[]string{volcanoConfig(all, "{name: gang, enableReclaimable: false, enableJobReady: false}", "TREE")}, "Guarantee", "Gangs OtherTier"},
		"three offers":  {[]string{volcanoConfig(all, "{name: priority}, GANG, {name: conformance}")}, "CrowdedTier Priority", "Tree"},
		"reclaim first": {[]string{volcanoConfig("reclaim, allocate", "FILTERS, TREE")}, "EvictsFirst Reclaim Allocates", "Preempt Backfills"},
		"other actions": {[]string{volcanoConfig("allocate, shuffle", "FILTERS")}, "Allocates", "Evictions"},
		"an edit":       {[]string{oneTier, volcanoConfig("allocate", "GANG, FILTERS")}, "Gangs Preempt Priority", "Capability Tree Allocates"},
		"the default":   {[]string{dialect.VolcanoDefault}, "Gangs Capability", "Tree Preempt Reclaim Allocates"},
	} {
		promises, err := dialect.VolcanoPromises(test.configs[0], test.configs[1:]...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for want, fields := range map[bool]string{true: test.on, false: test.off} {
			for field := range strings.FieldsSeq(fields) {
				if reflect.ValueOf(promises.Volcano).FieldByName(field).Bool() != want {
					t.Errorf("%s: %s is %v", name, field, !want)
				}
			}
		}
	}
}

func TestABadVolcanoConfigurationIsRefused(t *testing.T) {
	for text, cause := range map[string]string{"tiers: []": "actions: name at least one", "actions: allocate\ntiers: 3": "line 2"} {
		if _, err := dialect.Volcano(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}
