package kube

import (
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/binary"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

// Binary is how kube-scheduler, or one like it, runs as a binary. One run takes a second or so.
var Binary = binary.Dialect{Name: "kube", SetUp: setUp, Slowdown: 4, AnyName: true}

func setUp(spec binary.Spec) (s binary.Setup, err error) {
	// Its informers look every 100ms whether they have synced, and then its handlers do.
	s.Timing = binary.Timing{Start: 220 * time.Millisecond, Step: 6 * time.Millisecond, Settle: 25 * time.Millisecond, Final: 150 * time.Millisecond, AnswersAlways: true}
	s.Memory = binary.Memory{Parks: true}
	s.Words = slices.Clone(spec.Command)
	var config Config
	// A file that cannot be read is for the binary to complain of: its --config may be no file at all.
	o := binary.LastOption(spec.Command, "config")
	if data, err := strictyaml.ReadFile(o.Value); err == nil {
		if config, err = ParseConfig(o.Value, data); err != nil {
			return s, err
		}
	}
	if config.Text != "" {
		// With a configuration, kube-scheduler takes the cluster from there alone.
		s.Words[o.Word] = strings.TrimSuffix(s.Words[o.Word], o.Value) + binary.ConfigPlaceholder
		s.CopiesConfig = true
		s.Config = func(kubeconfig string, _ []history.Write) (string, error) { return config.ConnectingTo(kubeconfig) }
	}
	s.Describe = func(gates history.Gates, kubernetes string) target.Info {
		info := Info(config, kubernetes)
		if !gates.On("DynamicResourceAllocation") {
			info.Promises.Devices, info.Extras = false, slices.DeleteFunc(info.Extras, func(extra string) bool { return extra == "devices" })
		}
		if len(config.Extenders) > 0 && !spec.HostNetwork {
			info.Warnings = append(info.Warnings, o.Value+" names extenders, which the binary may reach only with --host-network")
		}
		return info
	}
	return s, nil
}
