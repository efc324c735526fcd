package volcano

import (
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

func TestVolcanoIsHeldToEveryConfigurationOfARun(t *testing.T) {
	tree := history.Write{New: &v1.ConfigMap{Data: map[string]string{ConfigKey: HierarchyConfig}}}
	for started, want := range []bool{false, true} {
		h := &history.History{Writes: []history.Write{tree}, Starts: []history.Moment{{Revision: started}}}
		if got := promisesOfRun(h).Dialect.(Promises).Tree; got != want {
			t.Errorf("started at revision %d: the tree is promised: %t", started, got)
		}
	}
}
