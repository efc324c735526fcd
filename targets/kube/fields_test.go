package kube_test

import (
	"reflect"
	"testing"

	"k8s.io/kubernetes/pkg/scheduler"

	"github.com/schedshake/schedshake/internal/judge/apifields/apifieldstest"
)

func TestEveryFieldAndGateHasAClass(t *testing.T) {
	apifieldstest.Covers(t, reflect.ValueOf(scheduler.New))
}
