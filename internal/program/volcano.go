package program

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/dialect"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/strictyaml"
)

func setUpVolcano(spec Spec) (s setup, err error) {
	s.command, s.variables = spec.Command, func(dir string) []string { return []string{"DEBUG_SOCKET_DIR=" + dir} }
	if names := optionsNamed(spec.Command, "scheduler-name"); len(names) > 0 && !slices.ContainsFunc(names, func(o option) bool { return o.value == "volcano" }) {
		return s, fmt.Errorf("the binary's argument --scheduler-name %s: the volcano dialect's pods name the scheduler volcano", names[0].value)
	}
	var warnings []string
	config, file := dialect.VolcanoDefault, lastOption(spec.Command, "scheduler-conf").value
	switch {
	case mentions(spec.Command, configPlaceholder):
		config, s.promises = "", volcanoPromises
		s.config = func(_ string, writes []history.Write) (string, error) {
			return volcanoConfig(writes), nil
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
		warnings = append(warnings, "Volcano's default configuration has no queue tree and evicts nothing: give the binary --scheduler-conf "+configPlaceholder+" to draw one for each scenario")
	}
	info, err := dialect.Volcano(config)
	if err != nil {
		return s, fmt.Errorf("%s: %w", file, err)
	}
	period, err := time.ParseDuration(lastOption(spec.Command, "schedule-period").value)
	if err != nil {
		period, warnings = time.Second, append(warnings, "Volcano acts once a second: give the binary --schedule-period=20ms for a much faster search")
	}
	// A pod takes a session to be enqueued, and at times one to make room and one to be bound.
	s.timing = run.Timing{Start: 150 * time.Millisecond, Step: min(max(period/2, 5*time.Millisecond), 50*time.Millisecond), Settle: 2*period + 20*time.Millisecond, Final: 5*period + 100*time.Millisecond}
	info.Warnings, info.Extras = append(info.Warnings, warnings...), append(info.Extras, "best-effort")
	s.describe = func(history.Gates, build) target.Info { return info }
	return s, nil
}

func configIn(write history.Write) string {
	if configMap, ok := write.New.(*v1.ConfigMap); ok {
		return configMap.Data[dialect.VolcanoConfigKey]
	}
	return ""
}

// volcanoConfig returns the configuration that was written last.
func volcanoConfig(writes []history.Write) string {
	for _, write := range slices.Backward(writes) {
		if config := configIn(write); config != "" {
			return config
		}
	}
	return dialect.VolcanoDefault
}

// volcanoPromises holds Volcano to what every configuration of the run promises, since
// nothing tells when it has loaded one.
func volcanoPromises(h *history.History) history.Promises {
	var later []string
	for _, write := range h.Writes[h.Starts[0].Revision:] {
		if config := configIn(write); config != "" {
			later = append(later, config)
		}
	}
	promises, err := dialect.VolcanoPromises(volcanoConfig(h.Writes[:h.Starts[0].Revision]), later...)
	if err != nil {
		// It goes on with another configuration, and we cannot tell which.
		return history.Promises{SchedulerNames: []string{"volcano"}, Volcano: history.VolcanoPromises{On: true}}
	}
	return promises
}
