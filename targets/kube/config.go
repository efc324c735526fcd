package kube

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	configv1 "k8s.io/kube-scheduler/config/v1"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/validation"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

const emptyConfig = `{"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"}`

// loadConfig returns the configuration with the user's plugins and the probe in place.
// Its defaults depend on the feature gates.
func (k *kubeScheduler) loadConfig() (*config.KubeSchedulerConfiguration, error) {
	data := []byte(emptyConfig)
	if k.configFile != "" && !k.settings.Stock {
		var err error
		if data, err = readConfig(k.configFile); err != nil {
			return nil, err
		}
		// Through JSON, so that the text is UTF-8 however the file was saved.
		text, _ := yaml.JSONToYAML(data)
		k.configText = string(text)
	}
	decoded, kind, err := scheme.Codecs.UniversalDecoder().Decode(data, nil, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", k.configFile, err)
	}
	loaded, ok := decoded.(*config.KubeSchedulerConfiguration)
	if !ok {
		return nil, fmt.Errorf("%s: a %s, but a KubeSchedulerConfiguration is expected", k.configFile, kind.Kind)
	}
	loaded.APIVersion = kind.GroupVersion().String()
	if err := validation.ValidateKubeSchedulerConfiguration(loaded); err != nil {
		return nil, fmt.Errorf("%s: %w", k.configFile, err)
	}
	if err := k.checkExtenders(loaded); err != nil {
		return nil, err
	}
	for _, name := range k.plugins {
		named := slices.ContainsFunc(loaded.Profiles, func(p config.KubeSchedulerProfile) bool { return enables(p.Plugins, name) })
		for i := range loaded.Profiles {
			if k.settings.WithoutPlugins {
				remove(&loaded.Profiles[i], name)
			} else if !named {
				enable(loaded.Profiles[i].Plugins, name)
				addDefaultArgs(&loaded.Profiles[i], name)
			}
		}
	}
	for _, profile := range loaded.Profiles {
		enable(profile.Plugins, probeName)
	}
	return loaded, nil
}

// readConfig returns the file as JSON. Decoding it ourselves first gives errors a line.
func readConfig(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := strictyaml.Parse(path, data)
	if err != nil {
		return nil, err
	}
	if len(file.Documents) != 1 {
		return nil, fmt.Errorf("%s: %d documents, but one KubeSchedulerConfiguration is expected", path, len(file.Documents))
	}
	var plain json.RawMessage
	if err := file.Decode(file.Documents[0], &configv1.KubeSchedulerConfiguration{}); err != nil {
		return nil, err
	}
	err = file.Decode(file.Documents[0], &plain)
	return plain, err
}

// pluginSets returns every extension point's set, whichever the release has.
func pluginSets(plugins *config.Plugins) []*config.PluginSet {
	var sets []*config.PluginSet
	for value, i := reflect.ValueOf(plugins).Elem(), 0; i < value.NumField(); i++ {
		if set, ok := value.Field(i).Addr().Interface().(*config.PluginSet); ok {
			sets = append(sets, set)
		}
	}
	return sets
}

func called(name string) func(config.Plugin) bool {
	return func(plugin config.Plugin) bool { return plugin.Name == name }
}

func has(set config.PluginSet, name string) bool {
	return slices.ContainsFunc(set.Enabled, called(name))
}

func enables(plugins *config.Plugins, name string) bool {
	return slices.ContainsFunc(pluginSets(plugins), func(set *config.PluginSet) bool { return has(*set, name) })
}

func enable(plugins *config.Plugins, name string) {
	all := plugins.MultiPoint.Enabled
	// The default binder binds every pod, so no plugin after it would be asked to.
	binder := slices.IndexFunc(all, called(names.DefaultBinder))
	if binder < 0 {
		plugins.MultiPoint.Enabled = append(all, config.Plugin{Name: name})
		return
	}
	plugins.MultiPoint.Enabled = slices.Concat(all[:binder], all[binder+1:], []config.Plugin{{Name: name}, all[binder]})
}

// addDefaultArgs gives a plugin what it would get in a configuration that enables it and says no more.
func addDefaultArgs(profile *config.KubeSchedulerProfile, name string) {
	isOwn := func(c config.PluginConfig) bool { return c.Name == name }
	quoted, _ := json.Marshal(name) // Any text can be.
	text := fmt.Appendf(nil, `%s, "profiles": [{"plugins": {"multiPoint": {"enabled": [{"name": %s}]}}}]}`, strings.TrimSuffix(emptyConfig, "}"), quoted)
	decoded, _, _ := scheme.Codecs.UniversalDecoder().Decode(text, nil, nil) // Without defaults, the plugin says what it lacks.
	if plain, ok := decoded.(*config.KubeSchedulerConfiguration); ok && !slices.ContainsFunc(profile.PluginConfig, isOwn) {
		if i := slices.IndexFunc(plain.Profiles[0].PluginConfig, isOwn); i >= 0 {
			profile.PluginConfig = append(profile.PluginConfig, plain.Profiles[0].PluginConfig[i])
		}
	}
}

// remove takes a plugin out, and brings back the default that it may have replaced.
func remove(profile *config.KubeSchedulerProfile, name string) {
	for _, set := range pluginSets(profile.Plugins) {
		set.Enabled = slices.DeleteFunc(set.Enabled, called(name))
	}
	profile.PluginConfig = slices.DeleteFunc(profile.PluginConfig, func(c config.PluginConfig) bool { return c.Name == name })
	if len(profile.Plugins.QueueSort.Enabled) == 0 {
		profile.Plugins.QueueSort.Enabled = []config.Plugin{{Name: names.PrioritySort}}
	}
	if len(profile.Plugins.Bind.Enabled) == 0 {
		profile.Plugins.Bind.Enabled = []config.Plugin{{Name: names.DefaultBinder}}
	}
}

// tunedPlugins lists those that some profile gives other arguments than the defaults.
func tunedPlugins(loaded *config.KubeSchedulerConfiguration) (tuned []string) {
	decoded, _, _ := scheme.Codecs.UniversalDecoder().Decode([]byte(emptyConfig), nil, nil) // It is a constant.
	defaults := decoded.(*config.KubeSchedulerConfiguration).Profiles[0].PluginConfig
	for _, profile := range loaded.Profiles {
		for _, c := range profile.PluginConfig {
			if !slices.ContainsFunc(defaults, func(d config.PluginConfig) bool { return reflect.DeepEqual(c, d) }) {
				tuned = append(tuned, c.Name)
			}
		}
	}
	return tuned
}
