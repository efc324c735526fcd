package kube

import (
	"fmt"
	"maps"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/go-logr/logr"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/component-base/featuregate"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/scheduler/metrics"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge/apifields"
	"github.com/schedshake/schedshake/internal/run/crashes"
)

// This file holds what kube-scheduler keeps for the whole process.

var process struct {
	sync.Mutex
	scenarios int
	// gates holds those that a scenario has set, and defaults what they were before.
	gates, defaults map[string]bool
}

// signalsPerReset is how many scenarios pass before their signal handlers are dropped.
const signalsPerReset = 1000

func prepareProcess(gates map[string]bool) error {
	process.Lock()
	defer process.Unlock()
	crashes.Prepare()
	if process.scenarios == 0 {
		klog.SetLoggerWithOptions(logr.Discard(), klog.ContextualLogger(true))
	}
	if process.scenarios%signalsPerReset == 0 {
		// Each scheduler asks for SIGUSR2. The first to do so would wait, inside its
		// bubble, for a goroutine of the runtime outside it.
		signal.Reset(syscall.SIGUSR2)
		signal.Notify(make(chan os.Signal, 1), syscall.SIGUSR2)
	}
	process.scenarios++
	if err := setGates(gates); err != nil {
		return err
	}
	metrics.Register()
	return nil
}

func setGates(gates map[string]bool) error {
	if maps.Equal(gates, process.gates) {
		return nil
	}
	// A refused set may be half applied, so try it on a copy.
	trial := utilfeature.DefaultMutableFeatureGate.DeepCopy()
	wanted := map[string]bool{}
	maps.Copy(wanted, process.defaults)
	maps.Copy(wanted, gates)
	if err := trial.SetFromMap(wanted); err != nil {
		return fmt.Errorf("feature gates: %w", err)
	}
	if process.defaults == nil {
		process.defaults = map[string]bool{}
	}
	for name := range gates {
		if _, ok := process.defaults[name]; !ok {
			process.defaults[name] = gateIsOn(name)
		}
	}
	process.gates = gates
	return utilfeature.DefaultMutableFeatureGate.SetFromMap(wanted)
}

// releaseGates is read once, since each reading copies them all, and not before every package has added its own.
var releaseGates = sync.OnceValue(utilfeature.DefaultMutableFeatureGate.GetAll)

// gateIsOn is false for a gate that this release does not have.
func gateIsOn(name string) bool {
	_, exists := releaseGates()[featuregate.Feature(name)]
	return exists && utilfeature.DefaultFeatureGate.Enabled(featuregate.Feature(name))
}

// schedulingGates returns the state of each gate that this release has and scheduling reads.
func schedulingGates() history.Gates {
	gates := history.Gates{}
	for name := range releaseGates() {
		if apifields.IsGate(string(name)) {
			gates[string(name)] = utilfeature.DefaultFeatureGate.Enabled(name)
		}
	}
	return gates
}
