package judge_test

import (
	"fmt"
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

// tryClaims gives each trial's objects to a scheduler that lets the pod p onto the node n, and to one that refuses it.
// The first must give the trial's kind, and the second must be found out exactly if that is none.
func tryClaims(t *testing.T, plugin string, use func(*v1.Pod), trials map[string]claimTrial) {
	for name, trial := range trials {
		answers := func(verdict history.Verdict) func(*Script) {
			return func(s *Script) {
				s.Promises.Gates = history.Gates{"DRADeviceTaints": true}
				s.Promises.Modelled = []string{"VolumeRestrictions", "NodeVolumeLimits", "VolumeBinding", "VolumeZone", "DynamicResources"}
				s.Create(Node("n", "9", func(n *v1.Node) { n.Labels[v1.LabelTopologyZone] = "a" }))
				for i, object := range decode(t, trial.objects) {
					s.Write(history.ByStep, fmt.Sprint(i), object)
				}
				s.Answer(Pod("p", "1", use), verdict)
			}
		}
		refusal := map[bool]string{true: "rejected by " + plugin}[trial.kind == ""]
		Try(t, "legal-placement", []Trial{{name, trial.kind, answers(Fits("n"))}})
		Try(t, "no-false-unschedulable", []Trial{{name, refusal, answers(Refuses("n", plugin))}})
	}
}

type claimTrial struct {
	kind    string
	objects []string
}

func decode(t *testing.T, texts []string) (objects []scenario.Object) {
	for _, text := range texts {
		data, _ := yaml.YAMLToJSON([]byte(text))
		object, _, err := scheme.Codecs.UniversalDeserializer().Decode(data, nil, nil)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		objects = append(objects, object.(scenario.Object))
	}
	return objects
}

func object(version, kind, name, rest string) string {
	namespace := map[bool]string{true: "default"}[strings.HasSuffix(kind, "Claim") || kind == "Pod"]
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {namespace: '%s', name: %s}, %s}", version, kind, namespace, name, rest)
}

func TestStorage(t *testing.T) {
	const storage = "storage.k8s.io/v1"
	class := func(rest string) string {
		return object(storage, "StorageClass", "s", "volumeBindingMode: WaitForFirstConsumer, "+rest)
	}
	claim := func(name, rest string) string {
		return object("v1", "PersistentVolumeClaim", name+", annotations: {pv.kubernetes.io/bind-completed: 'yes'}", "spec: {storageClassName: s, resources: {requests: {storage: 2Gi}}, "+rest+"}")
	}
	volume := func(name, size, zone string) string {
		return object("v1", "PersistentVolume", name+", labels: {topology.kubernetes.io/zone: "+zone+"}",
			"spec: {storageClassName: s, capacity: {storage: "+size+"}, csi: {driver: d, volumeHandle: "+name+"}}, status: {phase: Available}")
	}
	limit := func(count string) string {
		return object(storage, "CSINode", "'n'", "spec: {drivers: [{name: d, allocatable: {count: "+count+"}}]}")
	}
	attached := func(name string) string {
		return object(storage, "VolumeAttachment", "x", "spec: {attacher: d, nodeName: 'n', source: {persistentVolumeName: "+name+"}}")
	}
	capacity := func(size string) string {
		return object(storage, "CSIStorageCapacity", "x", "storageClassName: s, nodeTopology: {}, capacity: "+size)
	}
	zone := func(name string) string {
		return class("provisioner: d, allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [" + name + "]}]}]")
	}
	local, dynamic, reports := class("provisioner: kubernetes.io/no-provisioner"), class("provisioner: d"), object(storage, "CSIDriver", "d", "spec: {storageCapacity: true}")
	unbound, bound, own, other := claim("c", ""), claim("c", "volumeName: v"), volume("v", "2Gi", "a"), volume("w", "2Gi", "a")
	const none = "no volume for a claim"
	tryClaims(t, "VolumeBinding", func(p *v1.Pod) {
		p.Spec.Volumes = []v1.Volume{{VolumeSource: v1.VolumeSource{PersistentVolumeClaim: &v1.PersistentVolumeClaimVolumeSource{ClaimName: "c"}}}}
	}, map[string]claimTrial{
		"no claim":                     {"a missing volume claim", nil},
		"a volume in one of its zones": {"", []string{bound, volume("v", "2Gi", "a__b")}},
		"a volume in another zone":     {"a volume's zone", []string{bound, volume("v", "2Gi", "b")}},
		"a free volume":                {"", []string{local, unbound, own}},
		"a free volume that is small":  {none, []string{local, unbound, volume("v", "1Gi", "a")}},
		"a class for this zone":        {"", []string{zone("a"), unbound}},
		"a class for another":          {none, []string{zone("b"), unbound}},
		"a driver with room":           {"", []string{dynamic, reports, capacity("2Gi"), unbound}},
		"a driver without":             {none, []string{dynamic, reports, capacity("1Gi"), unbound}},
		"the last attachment":          {"", []string{bound, own, other, attached("w"), limit("2")}},
		"one too many":                 {"an attach limit", []string{bound, own, other, attached("w"), limit("1")}},
		"one that is attached already": {"", []string{bound, own, attached("v"), limit("1")}},
		"one that is still to be made": {"an attach limit", []string{dynamic, unbound, limit("0")}},
	})
}

func TestDevices(t *testing.T) {
	const group = "resource.k8s.io/v1"
	cluster := func(claim string, devices ...string) []string {
		return []string{
			object(group, "DeviceClass", "g", "spec: {}"), object(group, "ResourceClaim", "c", "spec: {devices: {"+claim+"}}"),
			object(group, "ResourceSlice", "s", "spec: {driver: d.io, nodeName: 'n', pool: {name: s, resourceSliceCount: 1}, devices: ["+strings.Join(devices, ", ")+"]}"),
		}
	}
	asks := func(rest string) string { return "requests: [{name: r, exactly: {deviceClassName: g, " + rest + "}}]" }
	const (
		a, a2, b = "{name: a, attributes: {model: {string: a}}}", "{name: a2, attributes: {model: {string: a}}}", "{name: b, attributes: {model: {string: b}}}"
		tainted  = "{name: t, taints: [{key: k, effect: NoSchedule}]}"
		modelB   = `selectors: [{cel: {expression: 'device.attributes["d.io"].model == "b"'}}]`
		alike    = ", constraints: [{matchAttribute: d.io/model}]"
		few      = "too few devices"
	)
	taken := object(group, "ResourceClaim", "other", "status: {allocation: {devices: {results: [{driver: d.io, pool: s, device: a}]}}}")
	tryClaims(t, "DynamicResources", func(p *v1.Pod) { p.Spec.ResourceClaims = []v1.PodResourceClaim{{ResourceClaimName: ptr.To("c")}} }, map[string]claimTrial{
		"two of two":            {"", cluster(asks("count: 2"), a, b)},
		"one of them is taken":  {few, append(cluster(asks("count: 2"), a, b), taken)},
		"all, and one is taken": {few, append(cluster(asks("allocationMode: All"), a, b), taken)},
		"a model":               {"", cluster(asks(modelB), a, b)},
		"another model":         {few, cluster(asks(modelB), a)},
		"two alike":             {"", cluster(asks("count: 2")+alike, a, b, a2)},
		"two unlike":            {few, cluster(asks("count: 2")+alike, a, b)},
		"a taint":               {few, cluster(asks("count: 1"), tainted)},
		"a tolerated taint":     {"", cluster(asks("tolerations: [{operator: Exists}]"), tainted)},
		"a second choice":       {"", cluster("requests: [{name: r, firstAvailable: [{name: x, deviceClassName: g, "+modelB+"}, {name: z, deviceClassName: g}]}]", a)},
	})
}

func TestAllocations(t *testing.T) {
	allocates := func(lostReply bool, devices ...string) func(*Script) {
		return func(s *Script) {
			s.Create(decode(t, []string{object("resource.k8s.io/v1", "ResourceSlice", "s", "spec: {driver: d, pool: {name: s}, devices: [{name: a}, {name: b}]}")})...)
			for i, device := range devices {
				name := fmt.Sprint("c", i)
				s.Create(decode(t, []string{object("resource.k8s.io/v1", "ResourceClaim", name, "spec: {devices: {requests: [{name: r, exactly: {count: 1}}]}}")})...)
				s.Call("update", "resourceclaims/status", name, Edited(s, name, func(claim *resourcev1.ResourceClaim) {
					claim.Status.Allocation = &resourcev1.AllocationResult{}
					for _, each := range strings.Fields(device) {
						results := &claim.Status.Allocation.Devices.Results
						*results = append(*results, resourcev1.DeviceRequestAllocationResult{Request: "r", Driver: "d", Pool: "s", Device: each})
					}
				})).Failed = lostReply
			}
		}
	}
	Try(t, "legal-placement", []Trial{
		{"one each", "", allocates(true, "a", "b")},
		{"the same, after a lost reply", "a device given out twice", allocates(true, "a", "a")},
		{"the same, with no failure", "a device given out twice, though no binding had failed", func(s *Script) {
			s.Promises.Errors = true
			allocates(false, "a", "a")(s)
		}},
		{"two for one", "devices that do not suit their claim", allocates(false, "a b")},
		{"one that does not exist", "devices that do not suit their claim", allocates(false, "z")},
	})
}
