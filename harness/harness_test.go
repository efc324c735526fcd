package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter/gen"
	"go.uber.org/goleak"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/invariants"
	"github.com/schedshake/schedshake/targets/reference"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("os/signal.loop")) }

// verdict is a testing.TB that keeps what a test would have printed.
type verdict struct {
	testing.TB
	outcome, text string
}

func (v *verdict) Helper()      {}
func (v *verdict) Failed() bool { return v.outcome == "FAIL" }

func (v *verdict) Errorf(format string, args ...any) {
	v.outcome, v.text = "FAIL", v.text+fmt.Sprintf(format, args...)
}

func (v *verdict) Logf(format string, args ...any) { v.text += fmt.Sprintf(format, args...) }

func (v *verdict) Fatal(args ...any) { v.Fatalf("%s", fmt.Sprint(args...)) }

func (v *verdict) Fatalf(format string, args ...any) {
	v.Errorf(format, args...)
	runtime.Goexit()
}

func (v *verdict) Skipf(format string, args ...any) {
	v.outcome, v.text = "SKIP", fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func want(t *testing.T, test func(testing.TB), outcome string, phrases ...string) string {
	t.Helper()
	t.Setenv("TMPDIR", t.TempDir())
	v, done := &verdict{TB: t, outcome: "PASS"}, make(chan struct{})
	go func() {
		defer close(done)
		test(v)
	}()
	<-done
	if v.outcome != outcome {
		t.Errorf("got %s, want %s\n%s", v.outcome, outcome, v.text)
	}
	for _, phrase := range phrases {
		if !strings.Contains(v.text, phrase) {
			t.Errorf("the report lacks %q:\n%s", phrase, v.text)
		}
	}
	return v.text
}

func checking(options ...Option) func(testing.TB) {
	return func(tb testing.TB) {
		check(tb, reference.Scheduler(), append([]Option{WithScenarios(60, 1)}, options...))
	}
}

func replaying(path string, options ...Option) func(testing.TB) {
	return func(tb testing.TB) { replay(tb, reference.Scheduler(), path, options) }
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// forbid is a user's rule against any write of an object whose text has the word.
func forbid(word string) Option {
	return WithRule(invariants.Rule{Name: "mine", Check: func(c *invariants.Case) {
		for _, write := range c.Writes {
			if text, ok := write.New.(fmt.Stringer); ok && strings.Contains(text.String(), word) {
				c.Violated("a word", "%s has it", write.New.GetName())
			}
		}
		c.Holds()
	}})
}

func TestCheckPassesASoundScheduler(t *testing.T) {
	Check(t, reference.Scheduler(), WithScenarios(60, 1), forbid("magic"), WithSettleTime(time.Second))
}

func TestGopterShrinksTheStepsOfAUser(t *testing.T) {
	note := func(n int) scenario.Step {
		object := &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("note-", n)}}
		if n >= 700 {
			object.Data = map[string]string{"text": "magic"}
		}
		return scenario.Step{Create: &scenario.Manifest{Object: object}}
	}
	report := want(t, checking(forbid("magic"), WithGen(gen.IntRange(0, 1000), note)), "FAIL", "Falsified after", "steps: [700 (create", "FAIL mine: note-700 has it")
	if strings.Contains(report, "  2  ") {
		t.Errorf("not shrunk to one step:\n%s", report)
	}
	want(t, checking(forbid("magic"), WithGen(gen.IntRange(0, 699), note)), "PASS")
	want(t, checking(WithGen(gen.Bool(), note)), "FAIL", "gives bool, but the function takes int")
}

func TestOptionsReachTheScenarios(t *testing.T) {
	step := WithStep("conjure", func(ctx context.Context, client kubernetes.Interface, _ int) error {
		_, err := client.CoreV1().ConfigMaps("default").Create(ctx, &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "magic"}}, metav1.CreateOptions{})
		return err
	})
	for phrase, option := range map[string]Option{
		"labels k=magic)":          WithPodLabel("k", "magic"),
		"annotations k=magic)":     WithPodAnnotation("k", "magic"),
		"(labels n=magic)":         WithNodeLabel("n", "magic"),
		"magic=":                   WithResource("example.com/magic"),
		"1  conjure (choice 0)":    step,
		"1  start with node magic": WithStart(write(t, "{apiVersion: v1, kind: Node, metadata: {name: magic}}")),
	} {
		report := want(t, checking(forbid("magic"), option), "FAIL", "FAIL mine: ", phrase, "reproduces 20 of 20")
		if strings.Contains(report, "  2  ") {
			t.Errorf("not shrunk to one step:\n%s", report)
		}
	}
}

func TestKnownAndDroppedRulesPass(t *testing.T) {
	options := []Option{forbid("magic"), WithPodLabel("k", "magic")}
	want(t, checking(append(options, WithoutRule("mine"))...), "PASS")
	want(t, checking(append(options, WithKnown(write(t, "version: 1\nknown: [{signature: 'mine: a word', reason: test}]")))...), "PASS")
}

func TestAnEmptyPassFails(t *testing.T) {
	want(t, func(tb testing.TB) {
		e := newEngine(tb, reference.Scheduler(), nil)
		e.run(tb, scenario.Scenario{})
		e.requireEvidence(tb)
	}, "FAIL", "proved nothing: the scheduler bound no pod")
}

func TestBadOptions(t *testing.T) {
	for phrase, option := range map[string]Option{
		`no rule "nonesuch"`: WithoutRule("nonesuch"),
		"a name of its own":  WithRule(invariants.All()[0]),
		"at least one value": WithPodLabel("k"),
		`the key "a b"`:      WithPodAnnotation("a b", "v"),
		`the value "a b"`:    WithNodeLabel("k", "a b"),
		"extended resource":  WithResource("gpu"),
		"file.yaml:1: ":      WithStart(write(t, "kind: Pod")),
	} {
		want(t, checking(option), "FAIL", phrase)
	}
}

func TestReplay(t *testing.T) {
	const node = "- create: {apiVersion: v1, kind: Node, metadata: {name: magic}}\n"
	repro := write(t, "version: 1\nfinding: 'mine: a word'\nsteps:\n"+node)
	known := WithKnown(write(t, "version: 1\nknown: [{signature: 'mine: *', reason: test}]"))
	want(t, replaying(repro, forbid("magic"), known), "FAIL", "1  create node magic", "replay: stress replay "+repro+" .")
	want(t, replaying(repro, forbid("other")), "PASS")
	want(t, replaying(write(t, "version: 1\n")), "FAIL", "the scenario is empty")
	want(t, replaying(write(t, "version: 1\nsteps:\n- fail: {call: create pod/binding}\n"+node)), "FAIL", "step 1 never fired")
	want(t, replaying(write(t, "version: 1\nneedsRace: true\nsteps:\n"+node)), map[bool]string{false: "SKIP", true: "FAIL"}[run.RaceDetector])
	want(t, replaying(write(t, "version: 1\nsteps: [fly]\n")), "FAIL", `file.yaml:2: unknown step "fly"`)
}

func TestAReplayWhosePauseIsGoneSearchesAroundIt(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("..", "corpus", "regressions", "stale-requeue.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	renamed := regexp.MustCompile(`at: [^,]+`).ReplaceAllString(string(data), "at: gone")
	want(t, replaying(write(t, renamed)), "FAIL", "never fired: pause", "searches around the repro", "FAIL no-lost-wakeup: ")
	want(t, replaying(write(t, renamed+"needsLocks: true\n")), "FAIL", "needs lock control, so this test searches", "FAIL no-lost-wakeup: ")
	fixed := regexp.MustCompile(`defects: .*`).ReplaceAllString(renamed, "")
	want(t, replaying(write(t, fixed)), "PASS", "searches around the repro", "its finding did not show in")
}

func TestAStartingStateStaysOutOfTheReport(t *testing.T) {
	start := WithStart(write(t, "{apiVersion: v1, kind: Node, metadata: {name: PRIVATE-name, labels: {k: magic, owner: PRIVATE-label}}}"))
	if report := want(t, checking(forbid("magic"), start), "FAIL", "(labels k=magic)"); strings.Contains(report, "PRIVATE") {
		t.Errorf("got:\n%s", report)
	}
}

func TestPodsThatCanNeverBeBoundFailTheTest(t *testing.T) {
	start := WithStart(write(t, "{apiVersion: v1, kind: Pod, metadata: {name: mine}, spec: {schedulerName: other, containers: [{name: c, image: app}]}}"))
	want(t, checking(start), "FAIL", "none of the starting state's pending pods was ever bound")
}
