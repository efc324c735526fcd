package overlay

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
)

func goEnvValue(t *testing.T, name string) string {
	t.Helper()
	output, err := exec.Command("go", "env", name).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(output))
}

// useScratchCache moves the overlay's cache, but not Go's.
func useScratchCache(t *testing.T) {
	t.Helper()
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} {
		t.Setenv(name, goEnvValue(t, name))
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// alteredGo returns a Go installation with just the files that are edited, and
// with old replaced in one of them.
func alteredGo(t *testing.T, file, old, replacement string) goEnv {
	t.Helper()
	source := goEnvValue(t, "GOROOT")
	env := goEnv{GOVERSION: goEnvValue(t, "GOVERSION"), GOROOT: t.TempDir()}
	files, err := derive(source, releasePattern.FindString(env.GOVERSION))
	check(t, err)
	for name := range files {
		if strings.Contains(name, "schedshake_") {
			continue
		}
		text, err := os.ReadFile(filepath.Join(source, "src", name))
		check(t, err)
		if name == file {
			text = []byte(strings.ReplaceAll(string(text), old, replacement))
		}
		path := filepath.Join(env.GOROOT, "src", name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, text, 0o644))
	}
	return env
}

func TestSaysWhyItDoesNotApply(t *testing.T) {
	useScratchCache(t)
	const anchor = "t.rand = cheaprand()"
	for _, test := range []struct {
		name string
		env  goEnv
		want string
	}{
		{"missing anchor", alteredGo(t, "runtime/time.go", anchor, ""),
			`src/runtime/time.go should contain "t.rand = cheaprand()" 1 time(s), but contains it 0 time(s)`},
		{"repeated anchor", alteredGo(t, "runtime/time.go", anchor, anchor+";"+anchor), "but contains it 2 time(s)"},
		{"missing function", alteredGo(t, "runtime/proc.go", "func handoffp(", "func other("),
			"src/runtime/proc.go should have one function handoffp"},
		{"old Go", goEnv{GOVERSION: "go1.24.9"}, "it needs go1.25 or later"},
		{"no source", goEnv{GOVERSION: "go1.26.0", GOROOT: t.TempDir()}, "cannot read its source"},
		{"another overlay", goEnv{GOVERSION: "go1.26.0", GOFLAGS: "-v -overlay=x.json"}, "GOFLAGS already sets -overlay"},
	} {
		t.Run(test.name, func(t *testing.T) {
			err := new(Build).addOverlay(t.Context(), ".", test.env)
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got error %v, want one with %q", err, test.want)
			}
		})
	}
}

func TestErrorNamesTheGoVersion(t *testing.T) {
	t.Setenv("GOFLAGS", "-overlay=x.json")
	_, err := Prepare(t.Context(), ".")
	if want := "lock control does not apply to go1."; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got error %v, want one that starts with %q", err, want)
	}
}

func TestEditsKeepLineNumbers(t *testing.T) {
	for _, e := range edits {
		replacement := strings.ReplaceAll(e.replacement, "$0", e.anchor)
		if strings.Count(replacement, "\n") != strings.Count(e.anchor, "\n") {
			t.Errorf("the edit at %q in %s moves lines", e.anchor, e.file)
		}
	}
}

func TestCacheIsSharedAndRepaired(t *testing.T) {
	useScratchCache(t)
	var builds [4]Build
	var all sync.WaitGroup
	for i := range builds {
		all.Go(func() {
			var err error
			if builds[i], err = Prepare(t.Context(), "."); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	for _, build := range builds {
		if len(build.Flags) != 1 || !reflect.DeepEqual(build, builds[0]) {
			t.Fatalf("concurrent calls gave %+v", builds)
		}
	}

	file := filepath.Join(filepath.Dir(strings.TrimPrefix(builds[0].Flags[0], "-overlay=")), "sync_mutex.go")
	check(t, os.WriteFile(file, nil, 0o644))
	_, err := Prepare(t.Context(), ".")
	check(t, err)
	if text, err := os.ReadFile(file); err != nil || !strings.Contains(string(text), "func (m *Mutex) lock()") {
		t.Errorf("a truncated file was not rewritten (%v)", err)
	}
}

func TestGoInsideModuleCache(t *testing.T) {
	useScratchCache(t)
	modules := t.TempDir()
	goroot := filepath.Join(modules, "toolchain")
	check(t, os.Symlink(goEnvValue(t, "GOROOT"), goroot))
	t.Setenv("GOMODCACHE", modules)
	t.Setenv("GOROOT", goroot)
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module toy\ngo 1.25.0\n"), 0o644))

	build, err := Prepare(t.Context(), dir)
	check(t, err)
	if len(build.Env) == 0 {
		t.Fatalf("the module cache went unnoticed: %+v", build)
	}
	// Listing applies and checks an overlay as a build does, at no cost.
	files, err := build.run(t.Context(), dir, "list", build.Flags[0], "-f", "{{.GoFiles}}", "sync")
	check(t, err)
	if !strings.Contains(string(files), "schedshake_hooks.go") {
		t.Errorf("package sync has only %s", files)
	}
}
