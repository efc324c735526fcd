package defect_test

import (
	"strings"
	"testing"

	"github.com/schedshake/schedshake/scheduler/defect"
)

func TestParse(t *testing.T) {
	set, err := defect.Parse("none", "stale-requeue")
	if err != nil || !set.Has(defect.StaleRequeue) || set.Has(defect.ForgetSkipped) {
		t.Errorf("got %v, %v", set, err)
	}
	_, err = defect.Parse("typo")
	for _, d := range defect.All() {
		if err == nil || !strings.Contains(err.Error(), string(d.Name)) {
			t.Errorf("error %v does not list %s", err, d.Name)
		}
	}
}
