package volcano

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"volcano.sh/volcano/pkg/scheduler"
	"volcano.sh/volcano/pkg/scheduler/conf"
	"volcano.sh/volcano/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/scenario"
	dialect "github.com/schedshake/schedshake/internal/dialect/volcano"
)

// config is a scheduler configuration as Volcano has read it.
type config struct {
	text      string
	actions   []framework.Action
	tiers     []conf.Tier
	arguments []conf.Configuration
}

// parseConfig leaves out the section on metrics, with which Volcano would call a server.
func parseConfig(text string) (*config, error) {
	actions, tiers, arguments, _, err := scheduler.UnmarshalSchedulerConf(text)
	if err != nil {
		return nil, err
	}
	for i, tier := range tiers {
		for _, plugin := range tier.Plugins {
			if _, exists := framework.GetPluginBuilder(plugin.Name); !exists {
				return nil, fmt.Errorf("tier %d: there is no plugin %q", i+1, plugin.Name)
			} else if plugin.Name == "extender" {
				return nil, fmt.Errorf("tier %d: the extender plugin calls a server, which a simulation must not: remove it", i+1)
			}
		}
	}
	return &config{text, actions, tiers, arguments}, nil
}

// reload reads the configuration, as Volcano does when its mounted file changes. After
// an error, the last good one stays in force.
func (in *instance) reload() error {
	text, source := dialect.DefaultConfig, "the default configuration"
	for _, key := range slices.Sorted(slices.Values(in.configMaps.ListKeys())) {
		item, _, _ := in.configMaps.GetByKey(key) // A store in memory cannot fail.
		if configMap, ok := item.(*v1.ConfigMap); ok && strings.TrimSpace(configMap.Data[dialect.ConfigKey]) != "" {
			text, source = configMap.Data[dialect.ConfigKey], scenario.Manifest{Object: configMap}.Ref().String()
			break
		}
	}
	if err := in.use(text); err != nil {
		return fmt.Errorf("%s: %s: %w", source, dialect.ConfigKey, err)
	}
	return nil
}

func (in *instance) use(text string) error {
	if in.config != nil && in.config.text == text {
		return nil
	}
	parsed, err := parseConfig(text)
	if err == nil {
		err = in.target.adopt(text)
	}
	if err == nil {
		in.config = parsed
	}
	return err
}
