// Package apifieldstest holds the test that each module runs against its own Kubernetes release.
package apifieldstest

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedshake/schedshake/internal/judge/apifields"
)

// Covers fails for each API field, and each feature gate that kube-scheduler's source names, that
// has no class. It takes any function of the package k8s.io/kubernetes/pkg/scheduler.
func Covers(t *testing.T, ofScheduler reflect.Value) {
	t.Helper()
	if missing := apifields.Unlisted(); len(missing) > 0 {
		t.Errorf("fields.txt does not say what the rules make of %v", missing)
	}
	file, _ := runtime.FuncForPC(ofScheduler.Pointer()).FileLine(ofScheduler.Pointer())
	gate, read := regexp.MustCompile(`Enabled\(features\.(\w+)\)`), sets.New[string]()
	err := filepath.WalkDir(filepath.Dir(file), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range gate.FindAllSubmatch(source, -1) {
			read.Insert(string(match[1]))
		}
		return err
	})
	if err != nil || !read.Has("PodLevelResources") {
		t.Fatalf("found the gates %v beside %s: %v", sets.List(read), file, err)
	}
	if missing := slices.DeleteFunc(sets.List(read), apifields.IsGate); len(missing) > 0 {
		t.Errorf("fields.txt does not say what the rules make of the gates %v", missing)
	}
}
