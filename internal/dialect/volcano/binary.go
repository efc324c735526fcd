package volcano

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/binary"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

// Binary is how Volcano runs as a binary. One run takes a second or so.
var Binary = binary.Dialect{Name: name, SetUp: setUp, Slowdown: 4, TakesConfig: true}

func setUp(spec binary.Spec) (s binary.Setup, err error) {
	s.Words, s.Variables = spec.Command, func(dir string) []string { return []string{"DEBUG_SOCKET_DIR=" + dir} }
	if names := binary.OptionsNamed(spec.Command, "scheduler-name"); len(names) > 0 && !slices.ContainsFunc(names, func(o binary.Option) bool { return o.Value == "volcano" }) {
		return s, fmt.Errorf("the binary's argument --scheduler-name %s: the volcano dialect's pods name the scheduler volcano", names[0].Value)
	}
	var warnings []string
	config, file := DefaultConfig, binary.LastOption(spec.Command, "scheduler-conf").Value
	switch {
	case binary.Mentions(spec.Command, binary.ConfigPlaceholder):
		config, s.PromisesOf = "", promisesOfRun
		s.Config = func(_ string, writes []history.Write) (string, error) {
			return lastConfig(writes), nil
		}
	case file != "":
		data, err := strictyaml.ReadFile(file)
		if err != nil {
			return s, fmt.Errorf("the binary's argument --scheduler-conf: %w", err)
		}
		if _, err := strictyaml.Parse(file, data); err != nil {
			return s, err
		}
		config = cmp.Or(string(data), "\n")
	default:
		warnings = append(warnings, "Volcano's default configuration has no queue tree and evicts nothing: give the binary --scheduler-conf "+binary.ConfigPlaceholder+" to draw one for each scenario")
	}
	info, err := Info(config)
	if err != nil {
		return s, fmt.Errorf("%s: %w", file, err)
	}
	period, err := time.ParseDuration(binary.LastOption(spec.Command, "schedule-period").Value)
	if err != nil {
		period, warnings = time.Second, append(warnings, "Volcano acts once a second: give the binary --schedule-period=20ms for a much faster search")
	}
	// A pod takes a session to be enqueued, and at times one to make room and one to be bound.
	s.Timing = binary.Timing{Start: 150 * time.Millisecond, Step: min(max(period/2, 5*time.Millisecond), 50*time.Millisecond), Settle: 2*period + 20*time.Millisecond, Final: 5*period + 100*time.Millisecond}
	info.Warnings, info.Extras = append(info.Warnings, warnings...), append(info.Extras, "best-effort")
	s.Describe = func(history.Gates, string) target.Info { return info }
	return s, nil
}

func configIn(write history.Write) string {
	if configMap, ok := write.New.(*v1.ConfigMap); ok {
		return configMap.Data[ConfigKey]
	}
	return ""
}

// lastConfig returns the configuration that was written last.
func lastConfig(writes []history.Write) string {
	for _, write := range slices.Backward(writes) {
		if config := configIn(write); config != "" {
			return config
		}
	}
	return DefaultConfig
}

// promisesOfRun holds Volcano to what every configuration of the run promises, since
// nothing tells when it has loaded one.
func promisesOfRun(h *history.History) history.Promises {
	var later []string
	for _, write := range h.Writes[h.Starts[0].Revision:] {
		if config := configIn(write); config != "" {
			later = append(later, config)
		}
	}
	promises, err := PromisesOf(lastConfig(h.Writes[:h.Starts[0].Revision]), later...)
	if err != nil {
		// It goes on with another configuration, and we cannot tell which.
		return history.Promises{SchedulerNames: []string{name}, Dialect: Promises{}}
	}
	return promises
}
