package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/schedshake/schedshake/corpus"
)

const program = `package main

type counter struct{}

func (counter) sum(n int) (total int) {
	for i := range n {
		if i%2 == 0 {
			total += i
		}
	}
	return total
}

func main() { print(counter{}.sum(5)) }
`

func TestEachEditRunsOnlyWhenItsMutantIsOn(t *testing.T) {
	dir, at := t.TempDir(), "counter.sum+"
	trials := []struct {
		edit
		want string
	}{
		{edit{At: at + "3", Do: "drop"}, "0"},
		{edit{At: at + "2", Do: "negate"}, "4"},
		{edit{At: at + "2", Do: "always"}, "10"},
		{edit{At: at + "3:10-11", Do: "replace", With: "-="}, "-6"},
		{edit{At: at + "1", Do: "after", With: "total++"}, "7"},
	}
	var mutants []mutant
	for i, trial := range trials {
		trial.In = "main.go"
		mutants = append(mutants, mutant{Name: fmt.Sprint("m", i), Edits: []edit{trial.edit}})
	}
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o666), rewrite(dir, mutants)); err != nil {
		t.Fatal(err)
	}
	if _, err := goCommand(dir, "build", "-o", "program", "main.go", "mutant_switch.go"); err != nil {
		t.Fatal(err)
	}
	check := func(name, want string) {
		cmd, note := exec.Command(filepath.Join(dir, "program")), filepath.Join(dir, "reached-"+name)
		cmd.Env = []string{mutantVariable + "=" + name, reachedVariable + "=" + note}
		got, err := cmd.CombinedOutput()
		if _, missing := os.Stat(note); err != nil || string(got) != want || (missing == nil) != (name != "") {
			t.Errorf("%q gives %s, want %s; error %v; note %v", name, got, want, err, missing)
		}
	}
	check("", "6")
	for i, trial := range trials {
		check(mutants[i].Name, trial.want)
	}
}

func TestAPositionThatFitsNothingIsRefused(t *testing.T) {
	s, err := parseSource("main.go", []byte(program))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range []edit{{At: "sum+1", Do: "drop"}, {At: "counter.sum+40", Do: "drop"}, {At: "counter.sum+3", Do: "negate"}, {At: "counter.sum+3", Do: "replace"}} {
		if _, err := s.switches("m", []edit{e}); err == nil {
			t.Errorf("%+v was accepted", e)
		}
	}
}

func TestEachMutantHasATriggerThatLoads(t *testing.T) {
	mutants, err := loadMutants("mutants")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range mutants {
		if _, err := corpus.Load(filepath.Join("mutants", "triggers", m.Name+".yaml")); err != nil && m.set != "late" {
			t.Error(err)
		}
	}
}
