package kube

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/version"
	baseversion "k8s.io/component-base/version"
	"k8s.io/kubernetes/pkg/scheduler"
)

const oldestMinor, newestMinor = 35, 38

// origin is where the build's k8s.io/kubernetes comes from.
type origin struct {
	// release is the one that it is, or for a working tree or a fork the one that it starts from.
	release  string
	modified bool
}

var thisBuild = sync.OnceValue(func() origin {
	entry := reflect.ValueOf(scheduler.New).Pointer()
	file, _ := runtime.FuncForPC(entry).FileLine(entry)
	var modules []*debug.Module
	if info, ok := debug.ReadBuildInfo(); ok {
		modules = info.Deps
	}
	return originOf(strings.TrimSuffix(file, "/pkg/scheduler/scheduler.go"), modules, baseversion.DefaultKubeBinaryVersion)
})

func release() string { return thisBuild().release }

var (
	inModuleCache = regexp.MustCompile(`(?:^|/)k8s\.io/kubernetes@(v[^/]+)$`)
	// A fork adds to the tag, as in v1.37.2-k3s1. A version that names a commit says nothing of its base.
	tagPattern = regexp.MustCompile(`^v1\.\d+\.\d+(-(alpha|beta|rc)\.\d+)?`)
	ofCommit   = regexp.MustCompile(`\d{14}-[0-9a-f]{12}`)
	lastLogged = regexp.MustCompile(`(?m)^# (v1\.\d+\.\d+\S*)`)
)

// originOf takes the folder of the source, the build's modules, which not every test binary lists, and
// the minor release that the source itself states.
func originOf(dir string, modules []*debug.Module, minor string) (o origin) {
	var required, fork string
	for _, module := range modules {
		// The scheduler is also made of its staging modules.
		replaced := module.Replace != nil && module.Replace.Path != module.Path && strings.HasPrefix(module.Path, "k8s.io/")
		if o.modified = o.modified || replaced; module.Path != "k8s.io/kubernetes" {
			continue
		}
		if required = module.Version; replaced && filepath.IsAbs(module.Replace.Path) {
			dir = module.Replace.Path
		} else if replaced {
			fork = module.Replace.Version
		} else {
			o.release = cmp.Or(module.Replace, module).Version
		}
	}
	if match := inModuleCache.FindStringSubmatch(dir); match != nil && fork == "" && o.release == "" && !o.modified {
		o.release = match[1]
	}
	if o.release != "" && !ofCommit.MatchString(o.release) {
		return o
	}
	if _, version, _ := strings.Cut(filepath.Base(dir), "@"); fork == "" {
		fork = version
	}
	for _, guess := range []string{fork, nearestTag(dir), afterChangelog(dir, minor), required} {
		if tag := tagPattern.FindString(guess); strings.HasPrefix(tag, "v"+minor+".") && !ofCommit.MatchString(guess) {
			return origin{tag, true}
		}
	}
	return origin{"v" + minor + ".0", true}
}

func nearestTag(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		return ""
	}
	tag, _ := exec.Command("git", "-C", dir, "describe", "--tags", "--abbrev=0", "--match=v1.*").Output() // A shallow clone may have none.
	return string(tag)
}

// afterChangelog returns the release after the last that the source's changelog has, since each
// is added there only once it has been tagged.
func afterChangelog(dir, minor string) string {
	text, _ := os.ReadFile(filepath.Join(dir, "CHANGELOG", "CHANGELOG-"+minor+".md")) // A vendored copy has none.
	match := lastLogged.FindSubmatch(text)
	if match == nil {
		return ""
	}
	last, err := version.ParseSemantic(string(match[1]))
	if err != nil || last.PreRelease() != "" {
		return "v" + minor + ".0"
	}
	return fmt.Sprintf("v%s.%d", minor, last.Patch()+1)
}

func minorOf(release string) (minor uint, ok bool) {
	parsed, err := version.ParseGeneric(release)
	if err != nil || parsed.Major() != 1 {
		return 0, false
	}
	return parsed.Minor(), true
}

func checkRelease(release string) error {
	if minor, ok := minorOf(release); ok && minor < oldestMinor {
		return fmt.Errorf("this build has Kubernetes %s, but targets/kube needs 1.%d or later", release, oldestMinor)
	}
	return nil
}

func releaseWarnings(release string) []string {
	if minor, _ := minorOf(release); minor <= newestMinor {
		return nil
	}
	return []string{fmt.Sprintf("this build has Kubernetes %s; targets/kube is made for Kubernetes 1.%d to 1.%d, so check a finding against the source before you trust it",
		release, oldestMinor, newestMinor)}
}

// String is the version that reports show.
func (o origin) String() string {
	if o.modified {
		return o.release + "+modified"
	}
	return o.release
}
