package export

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/output/evidence"
	"github.com/schedshake/schedshake/internal/output/report"
)

// maxSection keeps the five long parts of an issue within GitHub's 65,536 characters.
const maxSection = 11_000

// Markdown returns the body of an issue, under the headings of Kubernetes' own form.
// The trace must have a finding.
func Markdown(s scenario.Scenario, trace evidence.Trace) ([]byte, error) {
	file, err := scenariofile.Marshal(s)
	if err != nil {
		return nil, err
	}
	var out strings.Builder
	write := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n\n", args...) }
	fold := func(title, language, text string) {
		write("<details><summary>%s</summary>\n\n%s\n\n</details>", title, report.CodeBlock(language, text, maxSection))
	}
	finding := trace.Finding
	write("### What happened?\n\n%s", report.CodeBlock("text", finding.Message, maxSection))
	if finding.Detail != "" {
		fold("Stacks", "text", finding.Detail)
	}
	expected := "The rule " + report.Code(finding.Rule) + " holds."
	for _, rule := range judge.All() {
		if rule.Name == finding.Rule {
			expected = rule.Summary
		}
	}
	write("### What did you expect to happen?\n\n%s", expected)

	write("### How can we reproduce it (as minimally and precisely as possible)?\n\n%s", report.CodeBlock("text", strings.Join(report.Steps(s), "\n"), maxSection))
	if len(unplayable(s)) > 0 {
		write("This depends on timing or on a fault. A pause holds up one goroutine of the unmodified scheduler at the named place, " +
			"as a busy machine can; the faults are those of a slow or unreliable API server.")
	} else {
		write("This needs no special timing and no fault.")
	}
	fold("The objects and steps (repro.yaml)", "yaml", string(file))

	write("### Anything else we need to know?\n\nIt was found by schedshake, which runs the scheduler's own code against a simulated API server in %s time. "+
		"`stress replay repro.yaml` runs it again, and its signature there is %s.", clock(trace), report.Code(cmp.Or(s.Finding, finding.Signature)))
	fold("Timeline", "text", string(listing(trace, evidence.Step, evidence.Fault, evidence.Pause, evidence.Call, evidence.Attempt, evidence.Violation)))
	fold("The scheduler's queue and cache", "text", trace.State)

	facts := []string{
		"Scheduler: " + report.Code(scheduler(trace)),
		"Feature gates: " + report.Code(cmp.Or(gates(s), "the defaults")),
		"Platform: " + runtime.GOOS + "/" + runtime.GOARCH,
	}
	if len(trace.Plugins) > 0 {
		facts = append(facts, "Out-of-tree plugins: "+report.Code(strings.Join(trace.Plugins, ", ")))
	}
	if len(s.Defects) > 0 {
		facts = append(facts, "Planted defects: "+report.Code(strings.Join(s.Defects, ", ")))
	}
	if trace.Config == "" && !trace.Binary {
		facts = append(facts, "Configuration: the default")
	}
	write("### Version and configuration\n\n- %s", strings.Join(facts, "\n- "))
	if trace.Config != "" {
		write("%s", ownConfig)
	}
	return []byte(strings.TrimSuffix(out.String(), "\n")), nil
}
