package kube

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"

	"github.com/schedshake/schedshake/harness/target"
)

// Option changes how kube-scheduler is set up.
type Option struct{ apply func(*kubeScheduler) }

// Plugin registers a plugin by its production factory. Unless a ConfigFile names it, it
// is enabled beside the default plugins at every extension point that it implements:
// after them, but before the default binder, and in place of the default queue sort. Its arguments
// then have the defaults of kube-scheduler's scheme.
func Plugin(name string, factory frameworkruntime.PluginFactory) Option {
	return Option{func(k *kubeScheduler) {
		if name == "" || factory == nil || k.registry[name] != nil {
			k.err = errors.Join(k.err, fmt.Errorf("kube.Plugin: the plugin %q needs a factory and a name of its own", name))
			return
		}
		k.plugins, k.registry[name] = append(k.plugins, name), factory
		entry := reflect.ValueOf(factory).Pointer()
		file, _ := runtime.FuncForPC(entry).FileLine(entry)
		k.sources = append(k.sources, file)
	}}
}

// Extender serves the extender that has this urlPrefix in the ConfigFile. Each scheduler gets a new handler, in
// memory: the URL is never called. Clients that are made from the configuration reach the simulated cluster,
// and their calls count as the scheduler's.
func Extender(urlPrefix string, newHandler func(context.Context, *rest.Config) (http.Handler, error)) Option {
	return Option{func(k *kubeScheduler) {
		if newHandler == nil || slices.ContainsFunc(k.extenders, func(e extender) bool { return e.url == urlPrefix }) {
			k.err = errors.Join(k.err, fmt.Errorf("kube.Extender: %q needs a handler and a URL of its own", urlPrefix))
			return
		}
		k.extenders = append(k.extenders, extender{urlPrefix, newHandler})
	}}
}

// EvictionPolicy says whom a pod may evict, in place of Kubernetes' promise that a victim has a lower priority.
// An eviction is wrong only if the policy forbids it for every version of the two pods.
func EvictionPolicy(mayEvict func(preemptor, victim *v1.Pod) bool) Option {
	return Option{func(k *kubeScheduler) { k.policy = mayEvict }}
}

// KeepsHistory says that a plugin's verdicts or scores depend on the past on purpose, such as on where earlier
// pods went. A scheduler that has just started cannot know that, so the plugin is not compared with one.
func KeepsHistory(name string) Option {
	return Option{func(k *kubeScheduler) { k.historic = append(k.historic, name) }}
}

// ConfigFile takes profiles and plugin arguments from a KubeSchedulerConfiguration.
// Generated pods use each of its profiles.
func ConfigFile(path string) Option {
	return Option{func(k *kubeScheduler) { k.configFile = path }}
}

// Scheduler returns kube-scheduler as a target.
func Scheduler(options ...Option) target.Target {
	k := &kubeScheduler{registry: frameworkruntime.Registry{}, script: newScript()}
	for _, option := range options {
		if option.apply != nil {
			option.apply(k)
		}
	}
	for _, name := range k.historic {
		if !slices.Contains(k.plugins, name) {
			k.err = errors.Join(k.err, fmt.Errorf("kube.KeepsHistory: no kube.Plugin is named %q", name))
		}
	}
	return k
}

//go:embed known.yaml
var knownFindings string

type kubeScheduler struct {
	plugins    []string
	sources    []string
	extenders  []extender
	policy     func(preemptor, victim *v1.Pod) bool
	historic   []string
	registry   frameworkruntime.Registry
	configFile string
	err        error

	mu sync.Mutex
	// The rest follows from the settings that were last prepared.
	settings   target.Settings
	configText string
	config     *config.KubeSchedulerConfiguration
	info       target.Info
	// tuned lists the plugins whose arguments are not the defaults.
	tuned []string
	// started says that the scenario under way has had a scheduler already.
	started bool
	// sorter is the user's plugin that turned out to sort the queue, if any.
	sorter string
	// script is what the user's plugins did in the last run that was watched.
	script *script
}

// Waiting at Permit ends after this long at the latest, and does not end at shutdown.
const longestPermit = 15 * time.Minute

func (k *kubeScheduler) Prepare(settings target.Settings) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := errors.Join(k.err, prepareProcess(settings.FeatureGates)); err != nil {
		return err
	}
	k.started = false
	if settings.Watch {
		k.script = newScript()
	} else if settings.StandIn {
		k.script.rewind()
	}
	if k.config != nil && maps.Equal(settings.FeatureGates, k.settings.FeatureGates) && settings.WithoutPlugins == k.settings.WithoutPlugins && settings.Stock == k.settings.Stock {
		return nil
	}
	k.settings, k.config = settings, nil
	if err := checkRelease(release()); err != nil {
		return err
	}
	loaded, err := k.loadConfig()
	if err != nil {
		return err
	}
	k.config, k.tuned = loaded, tunedPlugins(loaded)
	k.info = target.Info{
		Name: "kube-scheduler", Version: thisBuild().String(), Released: !thisBuild().modified,
		Known: knownFindings, Warnings: append(releaseWarnings(release()), thisRelease.warnings()...),
		LongestBackoff: time.Duration(loaded.PodMaxBackoffSeconds) * time.Second, Drain: longestPermit + time.Minute,
		Config: k.configText, Points: points, Plugins: slices.Clone(k.plugins), PluginSources: k.sources, Extras: extras(loaded),
	}
	for i := range k.extenders {
		k.info.Plugins = append(k.info.Plugins, extenderName(i))
	}
	for _, name := range k.historic {
		k.info.Warnings = append(k.info.Warnings, "the plugin "+name+" keeps history on purpose, so its answers are not compared with a fresh scheduler's")
	}
	k.info.Promises.Gates = schedulingGates()
	for _, profile := range loaded.Profiles {
		k.info.Promises.SchedulerNames = append(k.info.Promises.SchedulerNames, profile.SchedulerName)
	}
	return nil
}

func (k *kubeScheduler) Info() target.Info {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.info
}
