// Package target is the interface through which the harness runs a scheduler.
package target

import (
	"context"
	"time"

	"github.com/go-logr/logr"
	v1 "k8s.io/api/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// Target is a scheduler that the harness can start again and again.
type Target interface {
	// Info is called before and after each scenario, so it must be cheap.
	Info() Info
	// Start starts a fresh scheduler in a synctest bubble and returns once it
	// has synced. The scheduler runs until the context is cancelled.
	Start(context.Context, Env) (Instance, error)
}

// Preparer is a Target with process-wide state. Prepare runs outside the bubble,
// before Info and before each scenario. An error means that the settings are wrong.
type Preparer interface {
	Prepare(Settings) error
}

// InputError is what Start returns for a starting state that it refuses. Its text
// begins with the object's scenario.Ref and a colon.
type InputError struct{ Cause error }

func (e InputError) Error() string { return e.Cause.Error() }
func (e InputError) Unwrap() error { return e.Cause }

// Info describes a Target.
type Info struct {
	// Version is the release that the build comes from.
	Name, Version string
	// Released says that the build is that release, unmodified.
	Released bool
	Promises history.Promises
	// Config is the scheduler's configuration as the user wrote it, or empty for the default.
	// It is written nowhere, and its values are taken out of the scheduler's log.
	Config string
	// LongestBackoff is the longest that a pod waits after it has been woken.
	LongestBackoff time.Duration
	// Drain is how long goroutines may take to end after shutdown.
	Drain time.Duration
	// Points lists the names that the target passes to pause.At.
	Points []string
	// Extras lists the generator's optional subjects that the target can take:
	// "volumes", "devices", and others that only targets/kube has.
	Extras []string
	// Defects lists the planted defects that Settings may switch on.
	Defects []string
	// Plugins lists the user's own plugins. A search that calls none of them
	// has proved nothing.
	Plugins []string
	// PluginPackages lists the names of their Go packages. The search
	// favours the points in those.
	PluginPackages []string
	// PluginSources lists the files that hold their factories. The generator reads the source around
	// those for the keys and the words that the plugins look for.
	PluginSources []string
	// CRDs holds the CustomResourceDefinitions that the scheduler needs, as YAML.
	CRDs string
	// ServerVersion is the Kubernetes version that the API reports, such as "1.36".
	ServerVersion string
	// Known is a known-findings file for this target.
	Known string
	// Warnings are shown before a run.
	Warnings []string
}

// Settings selects a variant of a Target.
type Settings struct {
	Defects      []string
	FeatureGates map[string]bool
	// WithoutPlugins leaves Info.Plugins out, to see whose bug a finding is.
	WithoutPlugins bool
	// Stock leaves the user's configuration out too, to see whether the build has a known bug.
	Stock bool
	// Watch asks the target to note which pods Info.Plugins refuse or delay. StandIn, which comes with
	// WithoutPlugins, asks for plugins that do the same as in the last such run, and are correct.
	// A target may ignore both.
	Watch, StandIn bool
}

// Env is what one scheduler process gets from the harness.
type Env struct {
	Settings
	// Client, Dynamic and Config reach the simulated cluster until the process stops.
	// Dynamic is for informers: it has only List and Watch. Config is for clients
	// that the scheduler builds itself, and opens no socket.
	Config   *rest.Config
	Client   kubernetes.Interface
	Dynamic  dynamic.Interface
	Recorder Recorder
	// Log takes the scheduler's own log. It discards it unless evidence is wanted.
	Log logr.Logger
	// NoFlush turns off the periodic retry of unschedulable pods.
	NoFlush bool
	// Passive asks for a scheduler that syncs and can be examined, and schedules nothing. It runs beside
	// another, on a cluster of its own. Only a target whose Instance is an Examiner is asked for that.
	Passive bool
	// Lifelong runs a function during Start, such as a plugin's factory. The goroutines that it starts
	// may outlive shutdown, as they may in a process that then exits.
	Lifelong func(func())
	// Remote makes a call to another service than the API. To faults and pauses it is "create " and the name.
	Remote func(ctx context.Context, name string, call func() error) error
}

// Cluster is how a step or a controller reaches the simulated cluster. Its calls meet no fault, and are not the scheduler's.
type Cluster struct {
	Client  kubernetes.Interface
	Dynamic dynamic.Interface
	// Config is for clients of your own, and opens no socket.
	Config *rest.Config
}

// Recorder takes what a scheduler tells about itself. Any goroutine may call it,
// and the race detector sees no synchronisation in that. The caller must not
// change what it has recorded.
type Recorder interface {
	// Now is the virtual time since the start of the run.
	Now() time.Duration
	Pop(history.Pop)
	Attempt(history.Attempt)
	Clearing(history.Clearing)
	Requeue(history.Requeue)
	PodInfoOp(history.PodInfoOp)
	QueueConfig(history.QueueConfig)
	// Count adds one to a named figure in the summary.
	Count(name string)
	// PluginCall counts a call of one of Info.Plugins, with its verdict.
	PluginCall(plugin, point, verdict string)
	// Cached notes an object that an informer has just decoded for itself, as those
	// built on Env.Config do. The object must be the same at the end of the run.
	Cached(scenario.Object)
	// Crash records that the process would have died here, with the caller's
	// stack. The cause reads like "panic: …" or "exit 1". It never returns.
	Crash(cause string)
}

// Instance is one running scheduler.
type Instance interface {
	// Wait returns once the scheduler has stopped, after the context's end.
	Wait() error
}

// Inspector is an Instance that shows its state. Without it, the rules that need
// the state are reported as not checked.
type Inspector interface {
	Inspect() history.State
}

// Retrier is an Instance that can be made to try its unschedulable and gated
// pods again. Without it, the rules that need a retry are reported as not checked.
type Retrier interface {
	RetryUnschedulable(context.Context)
}

// Examiner is an Inspector that can say what it would do with a pod, and do none of it.
// Without it, the rules that compare such answers are reported as not checked.
type Examiner interface {
	// Examine returns a verdict for each node, in the order of their names. It keeps no room for nominees.
	Examine(context.Context, Question) []history.Verdict
}

// Question asks where a pod could go.
type Question struct {
	Pod *v1.Pod
	// Without is a bound pod to count out as a victim is, and With one to count in as a nominee is. With
	// either, the question is about that pod's node alone, and needs no scores. It has no answer if the
	// scheduler would never ask it, as about a node where no eviction can help.
	Without, With *v1.Pod
	// Unabridged asks that no filter be skipped, and needs no scores. It may have no answer.
	Unabridged bool
}
