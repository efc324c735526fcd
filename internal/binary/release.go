package binary

import (
	"cmp"
	"debug/buildinfo"
	"math"
	"regexp"
	"strconv"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// build is what is known of how a binary was made. A wrapper script, or a binary that was
// stripped of its build information, tells less.
type build struct {
	// minor is that of its client-go, and kubernetes the release of kube-scheduler in it.
	minor      uint
	kubernetes string
	race       bool
}

func readBuild(path string) (b build) {
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return b
	}
	for _, setting := range info.Settings {
		b.race = b.race || setting.Key == "-race" && setting.Value == "true"
	}
	for _, module := range info.Deps {
		v, err := version.ParseSemantic(cmp.Or(module.Replace, module).Version)
		if err == nil && module.Path == "k8s.io/client-go" && v.Major() == 0 {
			b.minor = v.Minor()
		} else if err == nil && module.Path == "k8s.io/kubernetes" && v.Major() == 1 {
			b.kubernetes = "v" + v.String()
		}
	}
	return b
}

// A release of Kubernetes' own stamps its version into client-go's user agent.
var stamped = regexp.MustCompile(`^kube-scheduler/(v1\.(\d+)\.\d+) `)

func (b *build) learn(userAgent string) {
	if match := stamped.FindStringSubmatch(userAgent); match != nil {
		minor, _ := strconv.ParseUint(match[2], 10, 16)
		b.kubernetes, b.minor = match[1], uint(minor)
	}
}

// gateSince holds the release from which each gate that we ask about is on by default, or 0 if none.
var gateSince = map[string]uint{
	"PodSchedulingReadiness": 27, "SidecarContainers": 29, "PodLevelResources": 34, "DynamicResourceAllocation": 34,
	"NodeInclusionPolicyInPodTopologySpread": 26, "MatchLabelKeysInPodTopologySpread": 27, "InPlacePodVerticalScaling": 33,
	"InPlacePodLevelResourcesVerticalScaling": 36, "DRAExtendedResource": 36,
	"TaintTolerationComparisonOperators": 0, "DRANodeAllocatableResources": 38,
}

// gates says which of the API's younger fields a binary knows. A cluster of its own age would
// not show it the others, and it is no bug to ignore them.
func (b *binary) gates() history.Gates {
	minor := cmp.Or(b.build.minor, math.MaxUint32)
	if server, err := version.ParseGeneric(b.ServerVersion); err == nil {
		minor = min(minor, server.Minor())
	}
	given := map[string]bool{"AllBeta": true}
	for _, o := range OptionsNamed(b.Command, "feature-gates") {
		for gate := range strings.SplitSeq(o.Value, ",") {
			name, text, _ := strings.Cut(gate, "=")
			if on, err := strconv.ParseBool(strings.TrimSpace(text)); err == nil {
				given[strings.TrimPrefix(strings.TrimSpace(name), "kube:")] = on
			}
		}
	}
	gates := history.Gates{}
	for name, since := range gateSince {
		on, set := given[name]
		gates[name] = on || !set && (since > 0 && minor >= since && given["AllBeta"] || since == 0 && given["AllAlpha"])
	}
	return gates
}

// withoutYoungFields returns a generated object without the fields that the binary's release lacks.
func (b *binary) withoutYoungFields(m scenario.Manifest) scenario.Manifest {
	pod, ok := m.Object.(*v1.Pod)
	if !ok {
		return m
	}
	pod = pod.DeepCopy()
	gates := b.gates()
	if !gates.On("PodSchedulingReadiness") {
		pod.Spec.SchedulingGates = nil
	}
	if !gates.On("PodLevelResources") {
		pod.Spec.Resources = nil
	}
	for i := range pod.Spec.InitContainers {
		if !gates.On("SidecarContainers") {
			pod.Spec.InitContainers[i].RestartPolicy = nil
		}
	}
	m.Object = pod
	return m
}
