package volcano

import (
	_ "embed"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"volcano.sh/volcano/pkg/scheduler/cache"

	"github.com/schedshake/schedshake/harness/target"
	dialect "github.com/schedshake/schedshake/internal/dialect/volcano"
)

// Scheduler returns Volcano as a target.
func Scheduler() target.Target { return &volcano{} }

//go:embed known.yaml
var knownFindings string

type volcano struct {
	mu   sync.Mutex
	info target.Info
	// configs holds each configuration that has been in force in the scenario under way, and current the last.
	configs []string
	current string
}

// longestWait outlasts the 20 ms at which Volcano looks for pods to bind.
const longestWait = 25 * time.Millisecond

var describe = sync.OnceValues(func() (target.Info, error) {
	info, err := dialect.Info("")
	info.Version, info.ServerVersion, info.Known = release(), "1.35", knownFindings
	info.LongestBackoff, info.Points = longestWait, points
	return info, err
})

// release returns the version of Volcano in this build, or "" for a working tree. A test
// binary may not list its modules, but the path of a source file tells.
func release() string {
	entry := reflect.ValueOf(cache.New).Pointer()
	file, _ := runtime.FuncForPC(entry).FileLine(entry)
	_, rest, _ := strings.Cut(file, "volcano.sh/volcano@")
	version, _, _ := strings.Cut(rest, "/")
	return version
}

func (v *volcano) Prepare(settings target.Settings) (err error) {
	if len(settings.FeatureGates) > 0 {
		return errors.New("Volcano runs with its default feature gates, and takes no others") //nolint:staticcheck // It is a name.
	}
	prepareProcess()
	v.mu.Lock()
	defer v.mu.Unlock()
	v.configs = nil
	v.info, err = describe()
	return err
}

func (v *volcano) Info() target.Info {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.info
}

// isFirstStart reports whether the scenario under way has had no scheduler yet.
func (v *volcano) isFirstStart() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return len(v.configs) == 0
}

func (v *volcano) inForce() string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.current
}

// adopt narrows the promises to those that also hold under one more configuration.
func (v *volcano) adopt(config string) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if slices.Contains(v.configs, config) {
		v.current = config
		return nil
	}
	promises, err := dialect.PromisesOf(config, v.configs...)
	if err != nil {
		return err
	}
	own := promises.Dialect.(dialect.Promises)
	own.DrawsConfig, own.Rests, own.Deserved = true, true, own.Tree && own.Guarantee
	promises.Dialect = own
	v.configs, v.current, v.info.Promises = append(v.configs, config), config, promises
	return nil
}
