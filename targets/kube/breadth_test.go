package kube_test

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/judge/apifields"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/targets/kube"
)

// notDrawn holds the modelled types and fields that only a scheduler, a kubelet or a feature gate that is off brings.
var notDrawn = []string{
	"ResourceClaimStatus", "AllocationResult", "DeviceAllocationResult", "DeviceRequestAllocationResult", "ResourceClaimConsumerReference", "ResourceClaim.Status",
	"PodSpec.WorkloadRef", "PodSpec.SchedulingGroup", "WorkloadReference", "PodSchedulingGroup", "PodStatus.AllocatedResources", "PodStatus.Resources",
	"Container.VolumeMounts",
}

// neverEdited holds the resources whose every field that a scheduler reads is fixed by the API, in some release.
var neverEdited = []string{"csinodes"}

// TestTheGeneratorCoversWhatTheSchedulerReads compares what scenarios write with the scheduler's watches, and with
// the fields that the rules model.
func TestTheGeneratorCoversWhatTheSchedulerReads(t *testing.T) {
	runner := &run.Runner{Target: kube.Scheduler()}
	info, errInfo := runner.Info(target.Settings{})
	result, err := runner.RunWithHits(scenario.Scenario{Steps: []scenario.Step{{Restart: &struct{}{}}}})
	if err := cmp.Or(errInfo, err); err != nil {
		t.Fatal(err)
	}
	config, seen := generate.Config{Steps: 50, Extras: info.Extras, Gates: info.Promises.Gates}, map[string]bool{}
	synctest.Test(t, func(*testing.T) {
		for seed := range uint64(4000) {
			c := cluster.New(func(string, string) {})
			c.UseGates(config.Gates)
			for _, step := range generate.FromSeed(config, seed, generate.Faulty).Steps {
				if _, acts := step.Subject(); acts && c.Apply(step) == nil {
					time.Sleep(20 * time.Millisecond)
				}
			}
			var h history.History
			c.RecordWrites(&h)
			noteWrites(seen, h.Writes)
			c.Close()
		}
		time.Sleep(time.Hour)
	})
	watched := 0
	for _, hit := range result.Hits {
		if resource, ok := strings.CutPrefix(hit.Point, "before watch "); ok {
			watched++
			for _, change := range []string{"created", "edited", "deleted", "recreated"} {
				if !seen[resource+" "+change] && (change != "edited" || !slices.Contains(neverEdited, resource)) {
					t.Errorf("%s are watched, but never %s", resource, change)
				}
			}
		}
	}
	if watched < 15 {
		t.Errorf("only %d watches were seen", watched)
	}
	for _, field := range apifields.Modelled() {
		kind, _, _ := strings.Cut(field, ".")
		gated := field == "DeviceClassSpec.ExtendedResourceName" && !config.Gates["DRAExtendedResource"] ||
			(kind == "DeviceTaint" || field == "Device.Taints") && !config.Gates["DRADeviceTaints"]
		if !seen[field] && !gated && !slices.Contains(notDrawn, kind) && !slices.Contains(notDrawn, field) {
			t.Errorf("%s is modelled, but never set", field)
		}
	}
}

func noteWrites(seen map[string]bool, writes []history.Write) {
	gone := map[string]bool{}
	for _, write := range writes {
		name, change := write.Resource+" "+cmp.Or(write.New, write.Old).GetName(), "edited"
		switch {
		case write.New == nil:
			change, gone[name] = "deleted", true
		case write.Old == nil && gone[name]:
			change = "recreated"
		case write.Old == nil:
			change = "created"
		}
		if seen[write.Resource+" "+change] = true; write.New != nil {
			noteFields(seen, reflect.ValueOf(write.New))
		}
	}
}

func noteFields(seen map[string]bool, value reflect.Value) {
	switch value = reflect.Indirect(value); {
	case value.Kind() == reflect.Slice:
		for i := range value.Len() {
			noteFields(seen, value.Index(i))
		}
	case value.Kind() == reflect.Struct && strings.HasPrefix(value.Type().PkgPath(), "k8s.io/api/"):
		for i := range value.NumField() {
			if !value.Field(i).IsZero() {
				seen[value.Type().Name()+"."+value.Type().Field(i).Name] = true
				noteFields(seen, value.Field(i))
			}
		}
	}
}
