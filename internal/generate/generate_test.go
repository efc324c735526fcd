package generate_test

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/dialect/reference"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/generate/generatetest"
)

var everything = generate.Config{
	Steps: 40, Points: []string{"pop"}, Dialect: reference.Dialect{}.Additions(), Extras: []string{"probes", "volumes", "devices", "failed-lists", "podgroups=scheduling.k8s.io/v1alpha1"},
	PodLabels: []generate.Choice{{Key: "tier", Values: []string{"gold"}}}, Resources: []v1.ResourceName{"example.com/gpu"}, CustomSteps: []string{"mine"},
}

func TestSeedsAreExactRepeatableAndReadable(t *testing.T) {
	used, all := map[string]bool{}, ""
	for seed := range uint64(300) {
		s := generate.FromSeed(everything, seed, generate.Either)
		data := generatetest.File(t, s)
		if !bytes.Equal(generatetest.File(t, generate.FromSeed(everything, seed, generate.Either)), data) {
			t.Fatalf("seed %d gives two scenarios", seed)
		}
		for _, made := range []scenario.Scenario{s, generate.Mutate(everything, s, seed)} {
			if got := len(generate.WithoutPauses(made).Steps); got != everything.Steps {
				t.Fatalf("seed %d has %d steps", seed, got)
			}
		}
		for _, step := range s.Steps {
			for _, field := range reflect.VisibleFields(reflect.TypeOf(step)) {
				used[field.Name] = used[field.Name] || !reflect.ValueOf(step).FieldByIndex(field.Index).IsNil()
			}
		}
		all += string(data)
	}
	for name, seen := range used {
		if !seen {
			t.Errorf("no scenario has the step %s", name)
		}
	}
	for _, text := range []string{"labelSelector: {}", "NotIn", "cpu: 1E", "initContainers", "hostPort", "schedulingGates", "PodDisruptionBudget", "tier: gold", "example.com/gpu", "ResourceClaim", "claimName", "workloadRef", "list pods", "kernelVersion", "runAsUser"} {
		if !strings.Contains(all, text) {
			t.Errorf("no scenario has %q", text)
		}
	}
}

func TestCalmScenariosHaveNoFaults(t *testing.T) {
	for seed := range uint64(200) {
		steps := generate.FromSeed(everything, seed, generate.Calm).Steps
		if slices.ContainsFunc(steps, func(s scenario.Step) bool {
			return s.Fail != nil || s.Lag != nil || s.Break != nil || s.Restart != nil || s.Pause != nil
		}) {
			t.Fatalf("seed %d has a fault: %v", seed, steps)
		}
	}
}

func TestTheAPIAcceptsEveryObject(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for seed := range uint64(500) {
			c := cluster.New(func(string, string) {})
			s := generate.FromSeed(everything, seed, generate.Either)
			for round := range seed % 4 {
				s = generate.Mutate(everything, s, seed+round)
			}
			for _, step := range s.Steps {
				if step.Create == nil {
					continue
				}
				// A mutation may drop a class or a namespace that a later step names.
				if err := c.Apply(step); apierrors.IsInvalid(err) || err != nil && !apierrors.IsAlreadyExists(err) && seed%4 == 0 {
					t.Errorf("seed %d: %s: %v", seed, step, err)
				}
			}
		}
		time.Sleep(time.Minute)
	})
}

func TestAPodsOwnRequestCoversItsContainer(t *testing.T) {
	both := 0
	for seed := range uint64(2000) {
		for _, step := range generate.FromSeed(generate.Config{Steps: generate.AnyLength, Dialect: reference.Dialect{}.Additions()}, seed, generate.Either).Steps {
			if step.Create == nil {
				continue
			}
			if pod, ok := step.Create.Object.(*v1.Pod); ok && pod.Spec.Resources != nil && !pod.Spec.Containers[0].Resources.Requests.Cpu().IsZero() {
				if both++; pod.Spec.Resources.Requests.Cpu().Cmp(*pod.Spec.Containers[0].Resources.Requests.Cpu()) < 0 {
					t.Errorf("seed %d: %s", seed, step)
				}
			}
		}
	}
	if both == 0 {
		t.Error("no pod had a request at both levels")
	}
}

func FuzzFromBytes(f *testing.F) {
	f.Add([]byte{})
	f.Add(make([]byte, 500))
	f.Add(bytes.Repeat([]byte{255}, 500))
	f.Add(generate.Bytes(1, 20))
	f.Fuzz(func(t *testing.T, data []byte) {
		whole, part := generate.FromBytes(everything, data), generate.FromBytes(everything, data[:min(len(data), 192+len(data)/256*128)])
		generatetest.File(t, whole)
		if len(part.Steps) > len(whole.Steps) || len(part.Steps) > 0 && !reflect.DeepEqual(part.Steps, whole.Steps[:len(part.Steps)]) {
			t.Errorf("a shorter input is not the start of the same scenario:\n%v\n%v", part.Steps, whole.Steps)
		}
	})
}

func TestStepsReachEveryPartOfADump(t *testing.T) {
	var start []scenario.Manifest
	for i := range 100 {
		node := "node-" + strconv.Itoa(i/4)
		if start = append(start, scenario.Manifest{Object: &v1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "pod-" + strconv.Itoa(i)}, Spec: v1.PodSpec{NodeName: node}}}); i%4 == 0 {
			start = append(start, scenario.Manifest{Object: &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: node}}})
		}
	}
	touched := map[scenario.Ref]bool{}
	for seed := range uint64(500) {
		for _, step := range generate.FromSeed(generate.Config{Steps: generate.AnyLength, Start: start}, seed, generate.Either).Steps {
			ref, _ := step.Subject()
			touched[ref] = true
		}
	}
	for _, m := range start {
		if !touched[m.Ref()] {
			t.Errorf("no step touches %s", m.Ref())
		}
	}
}

func TestADrawIsFair(t *testing.T) {
	// Cordons are in 22% of the 65% of scenarios that have no focus, and in 2 of 12 of the rest.
	const scenarios, want = 4000, 0.22*0.65 + 0.35*2/12
	cordoned := 0
	for seed := range uint64(scenarios) {
		if slices.ContainsFunc(generate.FromSeed(generate.Config{Steps: 80}, seed, generate.Faulty).Steps, func(s scenario.Step) bool {
			return s.Update != nil && s.Update.Unschedulable != nil
		}) {
			cordoned++
		}
	}
	if share := float64(cordoned) / scenarios; math.Abs(share-want) > 0.02 {
		t.Errorf("%.3f of the scenarios have a cordon, want %.3f", share, want)
	}
}
