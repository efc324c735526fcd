package kube

import (
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"sync"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/kubernetes/pkg/scheduler"
)

const oldestMinor, newestMinor = 35, 37

// release returns the version of k8s.io/kubernetes in this build, or "" for a working tree.
var release = sync.OnceValue(func() string {
	// Not every test binary lists its modules, but the path of a source file tells too.
	file, _ := runtime.FuncForPC(reflect.ValueOf(scheduler.New).Pointer()).FileLine(reflect.ValueOf(scheduler.New).Pointer())
	if match := regexp.MustCompile(`k8s\.io/kubernetes@(v[^/]+)/`).FindStringSubmatch(file); match != nil {
		return match[1]
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "k8s.io/kubernetes" && module.Replace == nil {
				return module.Version
			}
		}
	}
	return ""
})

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
	const advice = "targets/kube is made for Kubernetes 1.%d to 1.%d, so check a finding against the source before you trust it"
	switch minor, ok := minorOf(release); {
	case !ok:
		return []string{fmt.Sprintf("this build has Kubernetes from a working tree; "+advice, oldestMinor, newestMinor)}
	case minor > newestMinor:
		return []string{fmt.Sprintf("this build has Kubernetes %s; "+advice, release, oldestMinor, newestMinor)}
	}
	return nil
}
