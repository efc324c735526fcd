package binary

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// The files of one process, in its own folder.
const (
	kubeconfigFile = "home/.kube/config"
	configFile     = "config/scheduler.yaml"
	raceFile       = "race"
)

// withheld reports whether a variable may lead to a cluster or to the user's files, or
// is meant for the worker.
func withheld(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	return strings.Contains(name, "KUBECONFIG") || strings.HasSuffix(name, "_PROXY") || name == "GOMAXPROCS" ||
		slices.ContainsFunc([]string{"KUBERNETES_", "XDG_", "SCHEDSHAKE_"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// environment returns the variables of a process. Of two with one name, the later counts.
func environment(inherited []string, dir string, detector bool) []string {
	return append(slices.DeleteFunc(inherited, withheld),
		"HOME="+filepath.Join(dir, "home"), "KUBECONFIG="+filepath.Join(dir, kubeconfigFile), "TMPDIR="+filepath.Join(dir, "tmp"),
		"KUBE_CACHE_MUTATION_DETECTOR="+strconv.FormatBool(detector), "GOTRACEBACK=single",
		// With some verbosity the race detector opens its log at once, which shows that it runs.
		`GORACE=halt_on_error=0 exitcode=0 atexit_sleep_ms=0 history_size=2 verbosity=1 log_path="`+filepath.Join(dir, raceFile)+`"`)
}
