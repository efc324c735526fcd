package invariants_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// bindsAfter binds the last object, a pod named p, to n0, once the scheduler has seen the rest.
func bindsAfter(objects ...scenario.Object) func(*script) {
	return func(s *script) {
		s.create(objects[:len(objects)-1]...)
		s.settle()
		s.create(objects[len(objects)-1])
		s.bind("p", "n0")
	}
}

func port(number int32, ip string) func(*v1.Pod) {
	return func(p *v1.Pod) { p.Spec.Containers[0].Ports = []v1.ContainerPort{{HostPort: number, HostIP: ip}} }
}

func TestLegalPlacement(t *testing.T) {
	tolerant := func(p *v1.Pod) { p.Spec.Tolerations = []v1.Toleration{{Key: "t", Operator: v1.TolerationOpExists}} }
	wantsZone := func(p *v1.Pod) { p.Spec.NodeSelector = map[string]string{"zone": "z0"} }
	initContainer := func(policy *v1.ContainerRestartPolicy) func(*v1.Pod) {
		return func(p *v1.Pod) {
			p.Spec.InitContainers = []v1.Container{{Resources: p.Spec.Containers[0].Resources, RestartPolicy: policy}}
		}
	}
	always := v1.ContainerRestartPolicyAlways
	try(t, "legal-placement", []trial{
		{"overfull", "resources", bindsAfter(node("n0", "2"), pod("q", "1", on("n0")), pod("p", "1001m"))},
		{"exactly full", "", bindsAfter(node("n0", "2"), pod("q", "1", on("n0")), pod("p", "1"))},
		{"overfull in what it does not ask for", "", bindsAfter(node("n0", "1"), pod("q", "2", on("n0")), pod("p", "0"))},
		{"enormous", "resources, with amounts beyond int64", bindsAfter(node("n0", "1"), pod("p", "1E"))},
		{"enormous until its resize is done", "resources, with amounts beyond int64", bindsAfter(node("n0", "1"), pod("q", "1", on("n0"), func(p *v1.Pod) {
			held := pod("q", "1E").Spec.Containers[0]
			p.Status.ContainerStatuses = []v1.ContainerStatus{{Name: held.Name, Resources: &held.Resources}}
		}), pod("p", "1"))},
		{"a sidecar adds", "resources", bindsAfter(node("n0", "1"), pod("p", "1", initContainer(&always)))},
		{"an init container does not", "", bindsAfter(node("n0", "1"), pod("p", "1", initContainer(nil)))},
		{"a terminating pod holds its room", "resources", bindsAfter(node("n0", "1"), pod("q", "1", on("n0"), terminating), pod("p", "1"))},
		{"a finished pod does not", "", bindsAfter(node("n0", "1"), pod("q", "1", on("n0"), func(p *v1.Pod) { p.Status.Phase = v1.PodFailed }), pod("p", "1"))},
		{"no node", "no such node", bindsAfter(node("n1", "1"), pod("p", "1"))},
		{"taint", "taint", bindsAfter(node("n0", "1", tainted), pod("p", "1"))},
		{"tolerated taint", "", bindsAfter(node("n0", "1", tainted), pod("p", "1", tolerant))},
		{"cordon", "cordon", bindsAfter(node("n0", "1", func(n *v1.Node) { n.Spec.Unschedulable = true }), pod("p", "1"))},
		{"wrong zone", "node affinity", bindsAfter(node("n0", "1", zone("z1")), pod("p", "1", wantsZone))},
		{"right zone", "", bindsAfter(node("n0", "1", zone("z0")), pod("p", "1", wantsZone))},
		{"port", "host port", bindsAfter(node("n0", "1"), pod("q", "0", on("n0"), port(80, "")), pod("p", "0", port(80, "10.0.0.1")))},
		{"port on another address", "", bindsAfter(node("n0", "1"), pod("q", "0", on("n0"), port(80, "10.0.0.2")), pod("p", "0", port(80, "10.0.0.1")))},
		{"no peer", "pod affinity", bindsAfter(node("n0", "1"), node("n1", "1"), pod("q", "0", on("n1")), pod("p", "0", near("a")))},
		{"first of its group", "", bindsAfter(node("n0", "1"), pod("p", "0", near("a")))},
		{"repelled", "its own anti-affinity", bindsAfter(node("n0", "1"), pod("q", "0", on("n0")), pod("p", "0", awayFrom("a", "host")))},
		{"repelled from a zone", "another pod's anti-affinity",
			bindsAfter(node("n0", "1", zone("z0")), node("n1", "1", zone("z0")), pod("q", "0", on("n1"), awayFrom("a", "zone")), pod("p", "0"))},
		{"no zone to be repelled from", "", bindsAfter(node("n0", "1"), pod("q", "0", on("n0"), awayFrom("a", "zone")), pod("p", "0"))},
		{"skew", "topology spread", bindsAfter(node("n0", "1"), node("n1", "1"), pod("q", "0", on("n0")), pod("p", "0", spreads(selecting("a"))))},
		{"skew over all pods", "topology spread, with an empty selector",
			bindsAfter(node("n0", "1"), node("n1", "1"), pod("q", "0", on("n0")), pod("p", "0", spreads(&metav1.LabelSelector{})))},
		{"a terminating pod makes no skew", "",
			bindsAfter(node("n0", "1"), node("n1", "1"), pod("q", "0", on("n0"), terminating), pod("p", "0", spreads(selecting("a"))))},
		{"skew by a label that has changed", "", func(s *script) {
			byApp := func(p *v1.Pod) { p.Spec.TopologySpreadConstraints[0].MatchLabelKeys = []string{"app"} }
			s.create(node("n0", "1"), node("n1", "1"), pod("q", "0", on("n0")), pod("r", "0", on("n0")), pod("p", "0", spreads(selecting("a")), byApp))
			change(s, "p", app("b"))
			s.settle()
			s.bind("p", "n0")
		}},
		{"a nominee's room", "room kept for a nominated pod", bindsAfter(node("n0", "1"), pod("q", "1", nominated("n0"), priority(1)), pod("p", "1"))},
		{"a lesser nominee's room", "", bindsAfter(node("n0", "1"), pod("q", "1", nominated("n0"), priority(-1)), pod("p", "1"))},
		{"a taint that it may not have seen", "", func(s *script) {
			s.create(node("n0", "1"))
			s.settle()
			change(s, "n0", tainted)
			s.create(pod("p", "1"))
			s.bind("p", "n0")
		}},
		{"a decision held across a settle", "", func(s *script) {
			s.create(node("n0", "1"), pod("p", "1"))
			change(s, "n0", tainted)
			s.settle().Queued[0].Place = "in flight"
			s.bind("p", "n0")
		}},
		{"its own earlier bind", "resources", func(s *script) {
			s.create(node("n0", "1"), pod("q", "1"), pod("p", "1"))
			s.bind("q", "n0")
			s.bind("p", "n0")
		}},
		{"an earlier bind whose reply was lost", "", func(s *script) {
			s.create(node("n0", "1"), pod("q", "1"), pod("p", "1"))
			s.bind("q", "n0").Failed = true
			s.bind("p", "n0")
		}},
		{"a peer that was only assumed", "", func(s *script) {
			s.create(node("n0", "1"), pod("q", "0", app("b")), pod("p", "0", near("b")))
			s.bind("q", "n0")
			s.Calls, s.Writes = nil, s.Writes[:len(s.Writes)-1]
			s.bind("p", "n0")
		}},
		{"a filter that was not promised", "", func(s *script) {
			s.Promises.Taints = false
			bindsAfter(node("n0", "1", tainted), pod("p", "1"))(s)
		}},
	})
}

func TestVolumePlacement(t *testing.T) {
	uses := func(p *v1.Pod) {
		p.Spec.Volumes = []v1.Volume{{VolumeSource: v1.VolumeSource{PersistentVolumeClaim: &v1.PersistentVolumeClaimVolumeSource{ClaimName: "claim"}}}}
	}
	claim := func(volume string, mode v1.PersistentVolumeAccessMode) *v1.PersistentVolumeClaim {
		return &v1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "claim"},
			Spec:       v1.PersistentVolumeClaimSpec{VolumeName: volume, AccessModes: []v1.PersistentVolumeAccessMode{mode}},
		}
	}
	volume := func(host string) *v1.PersistentVolume {
		return &v1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "pv"}, Spec: v1.PersistentVolumeSpec{NodeAffinity: &v1.VolumeNodeAffinity{Required: onlyHost(host)}}}
	}
	try(t, "legal-placement", []trial{
		{"unbound", "an unbound volume claim", bindsAfter(node("n0", "1"), claim("", v1.ReadWriteOnce), pod("p", "0", uses))},
		{"elsewhere", "a volume's node affinity", bindsAfter(node("n0", "1"), volume("n1"), claim("pv", v1.ReadWriteOnce), pod("p", "0", uses))},
		{"shared", "", bindsAfter(node("n0", "1"), volume("n0"), claim("pv", v1.ReadWriteOnce), pod("q", "0", on("n0"), uses), pod("p", "0", uses))},
		{"not to be shared", "a claim for one pod", bindsAfter(node("n0", "1"), volume("n0"), claim("pv", v1.ReadWriteOncePod), pod("q", "0", on("n0"), uses), pod("p", "0", uses))},
	})
}

func onlyHost(host string) *v1.NodeSelector {
	return &v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{{
		MatchExpressions: []v1.NodeSelectorRequirement{{Key: "host", Operator: v1.NodeSelectorOpIn, Values: []string{host}}},
	}}}
}

func TestDevicePlacement(t *testing.T) {
	// allocate reports through the flag whether the scheduler is to see it fail.
	allocate := func(s *script, name, device, host string) *bool {
		s.create(&resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}})
		return &s.call("update", "resourceclaims/status", name, edited(s, name, func(claim *resourcev1.ResourceClaim) {
			claim.Status.Allocation = &resourcev1.AllocationResult{
				NodeSelector: onlyHost(host), Devices: resourcev1.DeviceAllocationResult{Results: []resourcev1.DeviceRequestAllocationResult{{Device: device}}},
			}
			if user := s.objects["p"]; user != nil {
				claim.Status.ReservedFor = []resourcev1.ResourceClaimConsumerReference{{Resource: "pods", UID: user.GetUID()}}
			}
		})).Failed
	}
	bindsWith := func(claim, host string) func(*script) {
		return func(s *script) {
			name := "c0"
			s.create(node("n0", "1"), pod("p", "0", func(p *v1.Pod) { p.Spec.ResourceClaims = []v1.PodResourceClaim{{ResourceClaimName: &name}} }))
			allocate(s, claim, "gpu0", host)
			s.bind("p", "n0")
		}
	}
	try(t, "legal-placement", []trial{
		{"reserved", "", bindsWith("c0", "n0")},
		{"not reserved", "a device claim that is not reserved", bindsWith("c1", "n0")},
		{"elsewhere", "devices on another node", bindsWith("c0", "n1")},
		{"twice", "a device given out twice", func(s *script) { allocate(s, "c0", "gpu0", "n0"); allocate(s, "c1", "gpu0", "n0") }},
		{"two devices", "", func(s *script) { allocate(s, "c0", "gpu0", "n0"); allocate(s, "c1", "gpu1", "n0") }},
		{"after a lost reply", "", func(s *script) { *allocate(s, "c0", "gpu0", "n0") = true; allocate(s, "c1", "gpu0", "n0") }},
	})
}
