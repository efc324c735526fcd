package merge

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/report"
)

// folder saves a run whose repros each hold their own number of steps.
func folder(t *testing.T, s report.Summary) string {
	t.Helper()
	dir := t.TempDir()
	for _, f := range s.All() {
		if err := atomicfile.Write(filepath.Join(dir, f.Repro), fmt.Append(nil, f.Steps)); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Write(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func found(signature string, hits, steps, reproduced int) report.Finding {
	return report.Finding{Signature: signature, Repro: signature[:1] + "/repro.yaml", Hits: hits, Steps: steps, Reproduced: reproduced, Attempts: 20}
}

func TestMergeKeepsTheBestReproOfEachSignature(t *testing.T) {
	first := folder(t, report.Summary{
		Findings:            []report.Finding{found("a", 1, 9, 20), found("b", 1, 2, 5), found("c [needs break pods]", 2, 7, 20)},
		FoundWhileShrinking: []report.Finding{found("d", 0, 3, 20), found("e", 0, 1, 20)},
	})
	second := folder(t, report.Summary{Seed: 1, Findings: []report.Finding{found("a", 2, 4, 20), found("b", 3, 6, 20), found("c", 1, 5, 20), found("d", 1, 8, 20)}})
	out := t.TempDir()
	total, err := Merge(out, []string{first, second})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range total.All() {
		repro, _ := os.ReadFile(filepath.Join(out, f.Repro))
		got = append(got, fmt.Sprintf("%s: %d hits, %s steps", f.Signature, f.Hits, repro))
	}
	want := []string{"a: 3 hits, 4 steps", "b: 4 hits, 6 steps", "d: 1 hits, 3 steps", "c: 3 hits, 5 steps", "e: 0 hits, 1 steps"}
	if diff := cmp.Diff(want, got); diff != "" || len(total.FoundWhileShrinking) != 1 {
		t.Errorf("%d found while shrinking:\n%s", len(total.FoundWhileShrinking), diff)
	}
}

func TestMergeRefusesRunsThatDoNotBelongTogether(t *testing.T) {
	base := report.Summary{Target: "kube-scheduler", TargetVersion: "v1.36.3", Shard: report.Shard{Of: 2}}
	later := base
	later.TargetVersion = "v1.37.2"
	for want, other := range map[string]report.Summary{"are both shard 0/2": base, "use stress compare": later} {
		if _, err := Merge(t.TempDir(), []string{folder(t, base), folder(t, other)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMergeNamesALostRepro(t *testing.T) {
	dir := folder(t, report.Summary{Findings: []report.Finding{found("a", 1, 1, 20)}})
	if err := os.RemoveAll(filepath.Join(dir, "a")); err != nil {
		t.Fatal(err)
	}
	total, err := Merge(t.TempDir(), []string{dir})
	if want := []string{dir + " has lost its repro a/repro.yaml"}; err != nil || len(total.New()) != 1 || !cmp.Equal(total.Incomplete, want) {
		t.Errorf("got %+v, %v", total, err)
	}
}
