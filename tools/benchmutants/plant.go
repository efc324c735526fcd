package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
)

// The variables by which a build is told which mutant is on, and where to note that its code has run.
const (
	mutantVariable  = "SCHEDSHAKE_MUTANT"
	reachedVariable = "SCHEDSHAKE_MUTANT_REACHED"
)

// switchFile is added to each package that has a mutant. It takes no lock, which would be a new pause point.
const switchFile = `package %s

import "os"

var mutant, mutantNoted = os.Getenv("` + mutantVariable + `"), false

//go:norace
func mutantReached() {
	if !mutantNoted {
		mutantNoted = true
		_ = os.WriteFile(os.Getenv("` + reachedVariable + `"), nil, 0o666)
	}
}
`

// scratchModules are those that a mutant may be in, by their folders. The positions are those of the
// release that examples pins.
var scratchModules = []string{"kubernetes", "component-helpers", "dynamic-resource-allocation"}

// plant makes a copy of the examples module in dir, on copies of Kubernetes' modules, with every mutant
// in it. It returns the package to test.
func plant(dir string, mutants []mutant) (string, error) {
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	examples := filepath.Join(dir, "examples")
	if err := os.CopyFS(examples, os.DirFS("examples")); err != nil {
		return "", err
	}
	root, err := os.Getwd()
	if err != nil {
		return "", err
	}
	const ours = "github.com/schedshake/schedshake"
	replaces := []string{"mod", "edit", "-replace", ours + "=" + root, "-replace", ours + "/targets/kube=" + filepath.Join(root, "targets", "kube")}
	for _, name := range scratchModules {
		var module struct{ Dir string }
		answer, err := goCommand("examples", "mod", "download", "-json", "k8s.io/"+name)
		if err == nil {
			err = json.Unmarshal(answer, &module)
		}
		if err == nil {
			err = os.CopyFS(filepath.Join(dir, name), os.DirFS(module.Dir))
		}
		if err != nil {
			return "", err
		}
		replaces = append(replaces, "-replace", "k8s.io/"+name+"=../"+name)
	}
	if _, err := goCommand(examples, replaces...); err != nil {
		return "", err
	}
	return filepath.Join(examples, "stateful"), rewrite(dir, mutants)
}

func goCommand(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return output, err
}

// rewrite puts the mutants into the files under dir.
func rewrite(dir string, mutants []mutant) error {
	files := map[string]bool{}
	for _, m := range mutants {
		for _, e := range m.Edits {
			files[e.In] = true
		}
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if err := rewriteFile(filepath.Join(dir, file), file, mutants); err != nil {
			return err
		}
	}
	return nil
}

func rewriteFile(path, name string, mutants []mutant) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	s, err := parseSource(path, text)
	if err != nil {
		return err
	}
	var all []splice
	for _, m := range mutants {
		switches, err := s.switches(m.Name, slices.DeleteFunc(slices.Clone(m.Edits), func(e edit) bool { return e.In != name }))
		if err != nil {
			return fmt.Errorf("the mutant %s, in %s: %w", m.Name, name, err)
		}
		all = append(all, switches...)
	}
	whole, err := s.spliced(s.file.FileStart, s.file.FileEnd, all)
	if err == nil {
		err = atomicfile.Write(path, []byte(whole))
	}
	if err == nil {
		err = atomicfile.Write(filepath.Join(filepath.Dir(path), "mutant_switch.go"), fmt.Appendf(nil, switchFile, s.file.Name.Name))
	}
	return err
}
