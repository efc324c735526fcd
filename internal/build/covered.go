package build

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/coverage"
)

// schedulers are the roots of the packages that decide where pods go.
var schedulers = []string{
	"k8s.io/kubernetes/pkg/scheduler", "k8s.io/component-helpers", "k8s.io/dynamic-resource-allocation",
	"volcano.sh/volcano/pkg/scheduler", ourModule + "/scheduler",
}

// frameworks are the roots of the packages that make a plugin of whatever imports them.
var frameworks = []string{"k8s.io/kube-scheduler/framework", "k8s.io/kubernetes/pkg/scheduler", "volcano.sh/volcano/pkg/scheduler"}

// plumbing names the folders of code that is generated, or that decides nothing.
var plumbing = []string{"apis", "clientset", "generated", "informers", "listers", "metrics", "testing"}

// listed is a package as `go list` describes it.
type listed struct {
	ImportPath, Dir, Name string
	Imports, Deps         []string
	Module                struct {
		Path string
		Main bool
	}
}

const listFields = "-json=ImportPath,Dir,Name,Imports,Deps,Module"

func parseListing(output string) (all []listed, err error) {
	for decoder := json.NewDecoder(strings.NewReader(output)); decoder.More() && err == nil; {
		var p listed
		err = decoder.Decode(&p)
		// A package that is compiled again for the test has the test's name after its own.
		p.ImportPath, _, _ = strings.Cut(p.ImportPath, " ")
		all = append(all, p)
	}
	return all, err
}

func (p listed) isHarness() bool {
	return coverage.Within(p.ImportPath, []string{ourModule}) && !coverage.Within(p.ImportPath, []string{ourModule + "/examples"})
}

func (p listed) usesFramework() bool {
	return slices.ContainsFunc(p.Imports, func(path string) bool { return coverage.Within(path, frameworks) })
}

// isUsers reports whether a package is of the test's own module, or is a plugin from another.
func (p listed) isUsers() bool {
	return !p.isHarness() && !coverage.Within(p.ImportPath, []string{"k8s.io", "volcano.sh"}) && (p.usesFramework() || p.Module.Main)
}

// Source is a package of the code under test.
type Source struct {
	Dir string
	// Users says that it is not the scheduler's own, and Plugin that it also uses a scheduler's framework.
	Users, Plugin bool
}

// covered picks, by import path, the scheduler's packages, the user's, and what those use of their own module.
func covered(all []listed) map[string]Source {
	moduleOfUser := map[string]string{}
	for _, p := range all {
		if p.isUsers() {
			for _, path := range append(p.Deps, p.ImportPath) {
				if coverage.Within(path, []string{p.Module.Path}) {
					moduleOfUser[path] = p.Module.Path
				}
			}
		}
	}
	sources := map[string]Source{}
	for _, p := range all {
		users := p.Module.Path != "" && moduleOfUser[p.ImportPath] == p.Module.Path && !p.isHarness()
		folders := strings.Split(strings.TrimPrefix(p.ImportPath, p.Module.Path), "/")
		isPlumbing := (!users || !p.usesFramework()) && slices.ContainsFunc(folders, func(name string) bool { return slices.Contains(plumbing, name) })
		isTest := p.Name == "main" && strings.HasSuffix(p.ImportPath, ".test") || strings.HasSuffix(p.Name, "_test")
		if (users || coverage.Within(p.ImportPath, schedulers)) && !isPlumbing && !isTest {
			sources[p.ImportPath] = Source{p.Dir, users, users && p.usesFramework()}
		}
	}
	return sources
}

// coverFlags asks for no counters under -race. Atomic ones order every two goroutines that run the same code, and so
// hide their races. Plain ones are reported as races themselves, wherever code is inlined into another package.
func coverFlags(sources map[string]Source, race bool) []string {
	if race || len(sources) == 0 {
		return nil
	}
	return []string{"-coverpkg=" + strings.Join(slices.Sorted(maps.Keys(sources)), ",")}
}
