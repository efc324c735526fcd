package export

import (
	"fmt"
	"go/format"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/output/report"
)

// Go returns a test file that fails while the scenario's bug is there.
func Go(s scenario.Scenario, setup Setup) ([]byte, error) {
	file, err := scenariofile.Marshal(s)
	if err != nil {
		return nil, err
	}
	name := testName(s)
	imports := []string{`"os"`, `"path/filepath"`, `"testing"`}
	body, extra := setup.body, ""
	if s.NeedsLocks && setup.fuzz == "" {
		// stress needs a fuzz function to build, and a stock setup comes without one.
		setup.fuzz = "Fuzz" + strings.TrimPrefix(name, "Test")
		extra = fmt.Sprintf("\nfunc %s(f *testing.F) { harness.Fuzz(f, %s) }\n", setup.fuzz, setup.stock)
	}
	if imports = append(imports, setup.imports...); s.NeedsLocks {
		imports, body = append(imports, `"bytes"`, `"os/exec"`), fmt.Sprintf(throughStress, strconv.Quote("--fuzz="+setup.fuzz))+body
	}
	slices.Sort(imports)
	var standard, others []string
	for _, line := range slices.Compact(imports) {
		if first, _, _ := strings.Cut(line[strings.Index(line, `"`):], "/"); strings.Contains(first, ".") {
			others = append(others, line)
		} else {
			standard = append(standard, line)
		}
	}

	var out strings.Builder
	fmt.Fprintf(&out, "package %s\n\nimport (\n%s\n\n%s\n)\n\n", setup.pkg, strings.Join(standard, "\n"), strings.Join(others, "\n"))
	out.WriteString(comment("//", "%s fails while this bug is there:", name) + "//\n" + comment("//\t", "%s", s.Finding) + "//\n")
	for _, step := range report.Steps(s) {
		out.WriteString("//\t" + step + "\n")
	}
	if s.NeedsRace && setup.binary {
		out.WriteString("//\n// It needs a binary that was built with -race.\n")
	} else if s.NeedsRace {
		out.WriteString("//\n// It needs go test -race.\n")
	}
	fmt.Fprintf(&out, "func %s(t *testing.T) {\nconst repro = %s\n"+saveRepro+"%s\n}\n", name, literal(string(file)), body)
	return format.Source([]byte(out.String() + extra))
}

const saveRepro = reproVariable + ` := filepath.Join(t.TempDir(), "repro.yaml")
if err := os.WriteFile(` + reproVariable + `, []byte(repro), 0o600); err != nil {
t.Fatal(err)
}
`

const throughStress = `// A pause at a lock needs the build that stress makes of this package. Without stress, or if the
// pause is gone, the replay below searches around the repro.
output, failure := exec.Command("stress", "replay", ` + reproVariable + `, ".", %s).CombinedOutput()
if failure == nil {
return
} else if bytes.Contains(output, []byte("\nsignature: ")) {
t.Fatalf("%%s", output)
}
t.Logf("stress proved nothing: %%v\n%%s", failure, output)
`

const onBinary = `// The scheduler is a binary, which schedshake's stress command starts.
if output, err := exec.Command("stress", "replay", ` + reproVariable + `, %s).CombinedOutput(); err != nil {
t.Fatalf("%%v\n%%s", err, output)
}`

const needsVariables = `for _, name := range []string{%s} {
if os.Getenv(name) == "" {
t.Fatalf("set %%s to that argument of the binary, which was left out since it may be a secret", name)
}
}
`

var wordInName = regexp.MustCompile(`[a-z0-9]+`)

func testName(s scenario.Scenario) string {
	rule, _, _ := strings.Cut(s.Finding, ": ")
	// A scenario without a finding has only its content to tell it from others.
	file, _ := scenariofile.Marshal(s)
	repro := finding.Repro{Finding: judge.Finding{Rule: rule, Signature: string(file)}}
	name := "TestRepro"
	for _, word := range wordInName.FindAllString(repro.Name(), -1) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

// literal returns text as a raw string where that can hold it.
func literal(text string) string {
	if strings.Contains(text, "`") || report.PrintableLines(text) != text {
		return strconv.Quote(text)
	}
	return "`" + text + "`"
}
