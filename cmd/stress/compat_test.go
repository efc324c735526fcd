package main

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schedshake/schedshake/internal/campaign"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/targets/reference"
)

var update = flag.Bool("update", false, "write compat/command.txt anew")

func TestTheCommandIsTheSavedOne(t *testing.T) {
	const path = "../../compat/command.txt"
	lines := []string{
		fmt.Sprint("exit ", exitClean, ": nothing found"), fmt.Sprint("exit ", exitFound, ": a finding"),
		fmt.Sprint("exit ", exitUsage, ": bad usage or input"), fmt.Sprint("exit ", exitCannotRun, ": could not run, or proved nothing"),
	}
	manual, err := os.ReadFile("../../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := func(name string) {
		if !strings.Contains(string(manual), name) {
			t.Errorf("docs/command.md lacks %s", name)
		}
	}
	for _, cmd := range rootCommand(&campaign.Console{}).Commands() {
		lines = append(lines, "stress "+cmd.Use)
		for usage := range strings.Lines(cmd.Flags().FlagUsages()) {
			name := strings.Fields(usage)[0]
			lines = append(lines, fmt.Sprint("stress ", cmd.Name(), " ", name, " ", cmd.Flag(name[2:]).Value.Type()))
			documented(name)
		}
	}
	for prefix, names := range map[string][]string{"rule ": ruleNames(), "defect ": reference.Scheduler().Info().Defects, "export format ": campaign.Formats} {
		for _, name := range names {
			lines = append(lines, prefix+name)
		}
	}
	eachJSONField("summary.json ", reflect.TypeFor[report.Summary](), func(line, name string) {
		lines = append(lines, line)
		documented("`" + name + "`")
	})
	slices.Sort(lines)
	if *update {
		err = os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666)
	}
	saved, _ := os.ReadFile(path)
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(string(saved)), "\n"), lines); diff != "" || err != nil {
		t.Errorf("a line that goes breaks a promise, and one that comes makes one; if that is meant, run this test with -update (%v):\n%s", err, diff)
	}
}

func eachJSONField(prefix string, t reflect.Type, visit func(line, name string)) {
	for _, field := range reflect.VisibleFields(t) {
		if field.Anonymous || field.Tag.Get("json") == "-" {
			continue
		}
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		path, inner := prefix+"."+name, field.Type
		for suffixes := map[reflect.Kind]string{reflect.Slice: "[]", reflect.Map: "{}"}; suffixes[inner.Kind()] != "" || inner.Kind() == reflect.Pointer; inner = inner.Elem() {
			path += suffixes[inner.Kind()]
		}
		kind := inner.Kind()
		if inner == reflect.TypeFor[report.Shard]() {
			kind = reflect.String
		}
		if visit(strings.TrimSpace(fmt.Sprint(path, " ", kind, " ", options)), name); kind == reflect.Struct {
			eachJSONField(path, inner, visit)
		}
	}
}
