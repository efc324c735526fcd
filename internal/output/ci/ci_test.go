package ci

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/output/report"
)

func TestPublishKeepsTextAsText(t *testing.T) {
	const message = "]]></failure><x a=\"&\"> ``` \x1b"
	dir := t.TempDir()
	t.Setenv("ARTIFACTS", dir)
	t.Setenv("GITHUB_STEP_SUMMARY", filepath.Join(dir, "step.md"))
	summary := report.Summary{Shard: report.Shard{Index: 2, Of: 4}, NotChecked: []string{"no-data-race"}, Findings: []report.Finding{
		{Rule: "no-crash", Signature: "no-crash: <b>`", Message: message}, {Rule: "no-crash", Signature: "no-crash: old", Known: true},
	}}
	for range 2 {
		if err := Publish(summary, dir); err != nil {
			t.Fatal(err)
		}
	}
	var parsed struct {
		Suite suite `xml:"testsuite"`
	}
	data, _ := os.ReadFile(filepath.Join(dir, "junit_schedshake_2.xml"))
	if err := xml.Unmarshal(data, &parsed); err != nil {
		t.Fatal(err)
	}
	if s := parsed.Suite; s.Tests != 4 || s.Failures != 1 || s.Skipped != 2 || s.Errors != 0 || s.Cases[2].Failure.Message != report.Printable(message) {
		t.Errorf("got\n%s", data)
	}
	page, _ := os.ReadFile(filepath.Join(dir, "step.md"))
	if strings.Count(string(page), "### `` no-crash: <b>` ``\n") != 2 || !strings.Contains(string(page), "``````text\n]]>") {
		t.Errorf("got\n%s", page)
	}
}
