package program

import (
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/dialect"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/strictyaml"
)

// setup is what a dialect makes of a command line.
type setup struct {
	// command may have placeholders that the user did not write.
	command   []string
	describe  func(history.Gates, build) target.Info
	timing    run.Timing
	installed []scenario.Manifest
	// variables returns additions to the environment, given the process's own folder.
	variables func(dir string) []string
	// config, if set, returns the text of the file that configPlaceholder stands for.
	config func(kubeconfig string, writes []history.Write) (string, error)
	// copiesConfig says that this is the user's own, and never changes.
	copiesConfig bool
	// promises is set if they depend on a scenario.
	promises func(*history.History) history.Promises
}

func setUp(spec Spec) (setup, error) {
	switch spec.Dialect {
	case Volcano:
		return setUpVolcano(spec)
	case YuniKorn:
		return setup{
			command: spec.Command, describe: func(history.Gates, build) target.Info { return dialect.YuniKorn() }, installed: dialect.YuniKornInstalled(),
			variables: func(string) []string { return []string{"NAMESPACE=" + dialect.YuniKornNamespace} },
			// It looks once a second whether it has synced, and for pods that it cannot place.
			timing: run.Timing{Start: 1100 * time.Millisecond, Step: 20 * time.Millisecond, Settle: 120 * time.Millisecond, Final: 1300 * time.Millisecond},
		}, nil
	}
	return setUpKube(spec)
}

func setUpKube(spec Spec) (s setup, err error) {
	// Its informers look every 100ms whether they have synced, and then its handlers do.
	s.timing = run.Timing{Start: 220 * time.Millisecond, Step: 6 * time.Millisecond, Settle: 25 * time.Millisecond, Final: 150 * time.Millisecond, AnswersAlways: true}
	s.command = slices.Clone(spec.Command)
	var config dialect.KubeConfig
	// A file that cannot be read is for the binary to complain of: its --config may be no file at all.
	o := lastOption(spec.Command, "config")
	if data, err := strictyaml.ReadFile(o.value); err == nil {
		if config, err = dialect.ParseKubeConfig(o.value, data); err != nil {
			return s, err
		}
	}
	if config.Text != "" {
		// With a configuration, kube-scheduler takes the cluster from there alone.
		s.command[o.word] = strings.TrimSuffix(s.command[o.word], o.value) + configPlaceholder
		s.copiesConfig = true
		s.config = func(kubeconfig string, _ []history.Write) (string, error) { return config.ConnectingTo(kubeconfig) }
	}
	s.describe = func(gates history.Gates, b build) target.Info {
		info := dialect.Kube(config, b.kubernetes)
		if !gates.On("DynamicResourceAllocation") {
			info.Promises.Devices, info.Extras = false, slices.DeleteFunc(info.Extras, func(extra string) bool { return extra == "devices" })
		}
		if len(config.Extenders) > 0 && !spec.HostNetwork {
			info.Warnings = append(info.Warnings, o.value+" names extenders, which the binary may reach only with --host-network")
		}
		return info
	}
	return s, nil
}
