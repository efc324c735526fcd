package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/build"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/judge"
	stressrun "github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
)

var everyRelease = flag.Bool("every-release", false, "also replay the repros that need another build of a scheduler")

// Each repro of a real bug shows that bug and no other, under lock control and on the release that it is
// from. It still does with harmless steps mixed in.
func TestCorpus(t *testing.T) {
	for i, b := range []struct {
		release, dir string
		race         bool
	}{
		{"v1.37.2", "examples/stock", false},
		{"v1.36.3", "", false},
		{"v1.35.4", "", false},
		{"v1.38.0-rc.0", "", false},
		{"v1.15.1", "targets/volcano", false},
		{"v1.37.3", "", true},
		{"v1.36.3", "", true},
	} {
		t.Run(fmt.Sprintf("%s,race=%t", b.release, b.race), func(t *testing.T) {
			if i > 0 && !*everyRelease {
				t.Skip("it needs another build: run make corpus")
			}
			dir := filepath.Join(root, b.dir)
			if b.dir == "" {
				dir = t.TempDir()
				run(t, 0, stress, "init", dir, "--kubernetes", b.release, "--schedshake", ".")
			}
			in := investigatorOf(t, build.Package{Dir: dir, Locks: true, Race: b.race})
			repros := slices.DeleteFunc(corpus.Bugs(in.Info.Name), func(e corpus.Entry) bool {
				return e.Scenario.TargetVersion != b.release || e.Scenario.NeedsRace != b.race
			})
			if len(repros) == 0 {
				t.Fatal("there is no repro for this build")
			}
			for _, repro := range repros {
				t.Run(repro.Name, func(t *testing.T) { checkRepro(t, in, repro) })
			}
		})
	}
}

func investigatorOf(t *testing.T, p build.Package) finding.Investigator {
	t.Helper()
	built, err := p.Build(t.Context())
	check(t, err)
	t.Cleanup(built.Remove)
	client := &worker.Client{Command: built.Command}
	t.Cleanup(client.Close)
	hello, err := client.Hello(t.Context())
	check(t, err)
	list, err := hello.Known()
	check(t, err)
	if !hello.Locks {
		t.Fatal("no lock control: " + built.NoLocks)
	}
	return finding.Investigator{Runner: client, Info: hello.Info, Build: hello.Build(), Known: &finding.Known{List: list}}
}

func checkRepro(t *testing.T, in finding.Investigator, repro corpus.Entry) {
	bug := in.Known.List.BugOf(repro.Name)
	s := repro.Scenario
	symptom := func(s scenario.Scenario) *judge.Finding {
		result, err := in.Run(t.Context(), s, stressrun.AsGiven)
		check(t, err)
		for _, f := range result.Findings {
			if signature.Parse(s.Finding).Covers(f.Signature) {
				return &f
			}
		}
		return nil
	}
	found := symptom(s)
	// The race detector keeps only the last few accesses of each word, and forgets them at random.
	for try := 0; found == nil && s.NeedsRace && try < 2000; try++ {
		found = symptom(s)
	}
	if found == nil {
		t.Fatalf("it does not show %q", s.Finding)
	}
	identify := func(what string, given scenario.Scenario) {
		hit, err := in.Excuse(t.Context(), finding.New(*found, given, in.Info))
		if check(t, err); hit.Excuse == nil || hit.Excuse.Name != bug || hit.Scenario.Finding != s.Finding {
			t.Errorf("%s is taken for %+v: %s", what, hit.Excuse, hit.Scenario.Finding)
		}
	}
	identify("the repro", s)
	if !s.NeedsRace {
		identify("with harmless steps, the repro", withHarmlessSteps(t, s, func(s scenario.Scenario) bool { return symptom(s) != nil }))
	}
}

// withHarmlessSteps mixes in 200 steps on other objects, which leave the finding as it is. A relist is
// among them, during which a pod is recreated.
func withHarmlessSteps(t *testing.T, s scenario.Scenario, fails func(scenario.Scenario) bool) scenario.Scenario {
	random := rand.New(rand.NewPCG(1, 1))
	pod := func() *scenario.Manifest {
		return &scenario.Manifest{Object: &v1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("bystander-", random.IntN(3))},
			Spec:       v1.PodSpec{SchedulerName: "another", Containers: []v1.Container{{Name: "c", Image: "app"}}},
		}}
	}
	harmless := func() []scenario.Step {
		value := fmt.Sprint(random.IntN(9))
		return [][]scenario.Step{
			{{Create: pod()}}, {{Recreate: pod()}}, {{Delete: &scenario.Delete{Ref: pod().Ref()}}},
			{{Update: &scenario.Update{Ref: pod().Ref(), Labels: map[string]*string{"note": &value}}}},
			{{Recreate: &scenario.Manifest{Object: &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "note"}}}}},
			{{Break: &scenario.Outage{Resource: []string{"pods", "nodes"}[random.IntN(2)]}}, {Recreate: pod()}, {Settle: &struct{}{}}},
		}[random.IntN(6)]
	}
	for want, tries := len(s.Steps)+200, 0; len(s.Steps) < want; tries++ {
		var more []scenario.Step
		for range 1 + random.IntN(12) {
			more = append(more, harmless()...)
		}
		next := s
		if next.Steps = slices.Insert(slices.Clone(s.Steps), random.IntN(len(s.Steps)+1), more...); fails(next) {
			s = next
		} else if tries > 500 {
			t.Fatal("nearly every step spoils it")
		}
	}
	return s
}
