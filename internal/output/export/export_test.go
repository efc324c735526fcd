package export

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/output/evidence"
)

const hostile = "x'\"`touch owned`$(touch owned)\nEND\ntouch owned\n*/ ``` </pre><script>alert(1)</script>\x1b"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hostileRepro() (scenario.Scenario, evidence.Trace) {
	pod := &v1.Pod{}
	pod.Name, pod.Namespace, pod.Annotations = hostile, hostile, map[string]string{hostile: hostile, "plain": "a\nEND\ntouch owned\n"}
	s := scenario.Scenario{
		Finding: hostile, FeatureGates: map[string]bool{hostile: true}, Start: []scenario.Manifest{{Object: pod}},
		Steps: []scenario.Step{{Pause: &scenario.Pause{At: hostile}}},
	}
	return s, evidence.Trace{
		Target: hostile, Config: hostile, Plugins: []string{hostile}, State: hostile,
		Finding: &judge.Finding{Rule: hostile, Signature: hostile, Message: hostile, Detail: hostile},
		Symptom: evidence.Symptom{Sign: evidence.Bound, Namespace: hostile, Pod: hostile, Node: hostile},
		Events:  []evidence.Event{{Kind: evidence.Log, Goroutine: hostile, Title: hostile}, {Kind: evidence.Violation, Title: hostile, Detail: hostile}},
	}
}

func TestTextStaysTextInAShell(t *testing.T) {
	dir := t.TempDir()
	// This kubectl says that the cluster is empty, and then that the pod is on some node.
	const kubectl = "#!/bin/sh\ncase $* in *'-f -') cat >>sent ;; *jsonpath*) echo elsewhere ;; esac\n"
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "kubectl"), []byte(kubectl), 0o700), os.WriteFile(filepath.Join(dir, "repro.sh"), must(Kubectl(hostileRepro())), 0o600)); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("sh", "repro.sh", "--kubeconfig", "kubectl")
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + dir + ":" + os.Getenv("PATH")}
	output, _ := cmd.CombinedOutput()
	if _, err := os.Stat(filepath.Join(dir, "owned")); err == nil || !strings.Contains(string(output), "went to another node") {
		t.Fatalf("a name ran as a command, or the script broke:\n%s", output)
	}
	if sent := must(scenariofile.ParseManifests("sent", must(os.ReadFile(filepath.Join(dir, "sent"))))); sent[0].GetAnnotations()[hostile] != hostile {
		t.Errorf("kubectl was sent %v", sent[0].Object)
	}
}

func TestTextStaysTextInGo(t *testing.T) {
	s, _ := hostileRepro()
	for needsLocks, declarations := range map[bool]int{false: 2, true: 3} {
		s.NeedsLocks = needsLocks
		file := must(parser.ParseFile(token.NewFileSet(), "", must(Go(s, must(StockSetup("reference")))), 0))
		want, found := string(must(scenariofile.Marshal(s))), false
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				found = found || must(strconv.Unquote(literal.Value)) == want
			}
			return true
		})
		if !found || len(file.Decls) != declarations {
			t.Errorf("the scenario is in the test: %t; %d declarations", found, len(file.Decls))
		}
	}
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	text, fence := string(must(Markdown(hostileRepro()))), ""
	for line := range strings.Lines(text) {
		marks := line[:len(line)-len(strings.TrimLeft(line, "`"))]
		switch {
		case fence == "" && len(marks) >= 3:
			fence = marks
		case fence != "" && len(marks) >= len(fence):
			fence = ""
		case fence == "" && strings.Contains(line, "touch owned") && !strings.Contains(line, "```` "):
			t.Errorf("outside code: %s", line)
		}
	}
	if fence != "" || strings.Contains(text, "\x1b") {
		t.Errorf("got\n%s", text)
	}
}

func TestThePageIsBoundedAndKeepsTheViolation(t *testing.T) {
	s, trace := hostileRepro()
	long := strings.Repeat(`"`, 10_000)
	for i := range 3000 {
		trace.Events = append(trace.Events, evidence.Event{Kind: evidence.Log, Goroutine: strconv.Itoa(i), At: time.Duration(i) * time.Second, Title: long})
	}
	page := string(must(HTML(s, trace)))
	if len(page) > 4<<20 || strings.Count(page, "<script") != 1 || !strings.Contains(page, `<button class="violation"`) || !strings.Contains(page, "are left out") {
		t.Errorf("%d bytes and %d scripts:\n%.6000s", len(page), strings.Count(page, "<script"), page)
	}
}

func TestTheGoTestHasTheFuzzTestsOwnSetup(t *testing.T) {
	dir := t.TempDir()
	const source = `package slots

import (
	"net/http"
	"testing"

	mine "example.com/plugin"
	"example.com/go-limits/v2"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzOther(f *testing.F) { f.Fuzz(func(*testing.T, []byte) { http.Get("") }) }

func FuzzSlots(f *testing.F) {
	f.Setenv("A", limits.Default.f)
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(mine.Name, mine.New)), options()...)
}`
	if err := os.WriteFile(filepath.Join(dir, "a_test.go"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	text := string(must(Go(scenario.Scenario{}, must(SetupOf(dir, "")))))
	wanted := []string{
		"package slots\n", `mine "example.com/plugin"`, `"example.com/go-limits/v2"`, `t.Setenv("A", limits.Default.f)`,
		"harness.Replay(t, kube.Scheduler(kube.Plugin(mine.Name, mine.New)), reproPath, options()...)",
	}
	if slices.ContainsFunc(wanted, func(part string) bool { return !strings.Contains(text, part) }) || strings.Contains(text, "net/http") {
		t.Errorf("got\n%s", text)
	}
	if _, err := SetupOf(dir, "FuzzOther"); err == nil {
		t.Error("a function that does not call harness.Fuzz was taken")
	}
}

func TestAnEmptyTestFileIsOurOwnOutput(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a_test.go": "", "fuzz_test.go": "package p\nfunc FuzzIt(f *testing.F) { harness.Fuzz(f, target) }\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := SetupOf(dir, ""); err != nil {
		t.Error(err)
	}
}

func TestKubectlLeavesLabelKeysToTheServer(t *testing.T) {
	s, err := scenariofile.Parse("f", []byte(`version: 1
start:
- apiVersion: v1
  kind: Pod
  metadata: {name: p, labels: {hash: h}}
  spec:
    topologySpreadConstraints:
    - matchLabelKeys: [hash]
      labelSelector: {matchExpressions: [{key: hash, operator: In, values: [h]}, {key: app, operator: Exists}]}`))
	if err != nil {
		t.Fatal(err)
	}
	script, err := Kubectl(s, evidence.Trace{Finding: &judge.Finding{}})
	if text := string(script); err != nil || strings.Contains(text, "key: hash") || !strings.Contains(text, "key: app") || !strings.Contains(text, "matchLabelKeys: [hash]") {
		t.Errorf("%v:\n%s", err, script)
	}
}
