package build

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/schedshake/schedshake/internal/coverage"
)

func TestCountersGoIntoTheSchedulerAndTheUsersCode(t *testing.T) {
	all, err := parseListing(`
		{"ImportPath": "k8s.io/client-go/rest", "Module": {"Path": "k8s.io/client-go"}}
		{"ImportPath": "k8s.io/kubernetes/pkg/scheduler/backend/queue", "Module": {"Path": "k8s.io/kubernetes"}}
		{"ImportPath": "k8s.io/kubernetes/pkg/scheduler/metrics", "Module": {"Path": "k8s.io/kubernetes"}}
		{"ImportPath": "example.com/lib/util", "Module": {"Path": "example.com/lib"}}
		{"ImportPath": "example.com/lib/generated/clientset", "Module": {"Path": "example.com/lib"}}
		{"ImportPath": "example.com/lib/plugin", "Module": {"Path": "example.com/lib"}, "Imports": ["k8s.io/kube-scheduler/framework"],
			"Deps": ["example.com/lib/util", "example.com/lib/generated/clientset", "k8s.io/client-go/rest"]}`)
	want := map[string]Source{
		"k8s.io/kubernetes/pkg/scheduler/backend/queue": {}, "example.com/lib/util": {Users: true}, "example.com/lib/plugin": {Users: true, Plugin: true},
	}
	if got := covered(all); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOnlyAChangeOfCodeIsAChange(t *testing.T) {
	with := func(text string) Worker {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return Worker{Sources: map[string]Source{"example.com/p": {Dir: dir}}}
	}
	var blocks coverage.Profile
	for line := 1; line <= 4; line++ {
		blocks = append(blocks, coverage.Block{File: "example.com/p/a.go", StartLine: line, EndLine: line, Statements: 1})
	}
	for next, want := range map[string][]uint32{
		"a()\n\tb()\r\n// why\nc()\nd()\n": nil,
		"a()\nB()\nc()\nd()\n":             {1},
		"a()\nb()\nd()\n":                  {1, 2},
	} {
		if got := with(next).Changed(blocks, with("a()\nb()\nc()\nd()\n")); !slices.Equal(got, want) {
			t.Errorf("%q: got the blocks %v, want %v", next, got, want)
		}
	}
}

func TestTheRaceDetectorMeetsNoCounters(t *testing.T) {
	sources := map[string]Source{"example.com/b": {}, "example.com/a": {}}
	if plain, race := coverFlags(sources, false), coverFlags(sources, true); !slices.Equal(plain, []string{"-coverpkg=example.com/a,example.com/b"}) || race != nil {
		t.Errorf("got %q, and with -race %q", plain, race)
	}
}
