package judge_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

// bindsAfter binds the last object, a pod named p, to n0, once the scheduler has seen the rest.
func bindsAfter(objects ...scenario.Object) func(*Script) {
	return func(s *Script) {
		s.Create(objects[:len(objects)-1]...)
		s.Settle()
		s.Create(objects[len(objects)-1])
		s.Bind("p", "n0")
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
	Try(t, "legal-placement", []Trial{
		{"overfull", "resources", bindsAfter(Node("n0", "2"), Pod("q", "1", On("n0")), Pod("p", "1001m"))},
		{"exactly full", "", bindsAfter(Node("n0", "2"), Pod("q", "1", On("n0")), Pod("p", "1"))},
		{"overfull in what it does not ask for", "", bindsAfter(Node("n0", "1"), Pod("q", "2", On("n0")), Pod("p", "0"))},
		{"enormous", "resources", bindsAfter(Node("n0", "1"), Pod("p", "1E"))},
		{"a sidecar adds", "resources", bindsAfter(Node("n0", "1"), Pod("p", "1", initContainer(&always)))},
		{"an init container does not", "", bindsAfter(Node("n0", "1"), Pod("p", "1", initContainer(nil)))},
		{"a terminating pod holds its room", "resources", bindsAfter(Node("n0", "1"), Pod("q", "1", On("n0"), Terminating), Pod("p", "1"))},
		{"a finished pod does not", "", bindsAfter(Node("n0", "1"), Pod("q", "1", On("n0"), func(p *v1.Pod) { p.Status.Phase = v1.PodFailed }), Pod("p", "1"))},
		{"no node", "no such node", bindsAfter(Node("n1", "1"), Pod("p", "1"))},
		{"taint", "taint", bindsAfter(Node("n0", "1", Tainted), Pod("p", "1"))},
		{"tolerated taint", "", bindsAfter(Node("n0", "1", Tainted), Pod("p", "1", tolerant))},
		{"cordon", "cordon", bindsAfter(Node("n0", "1", func(n *v1.Node) { n.Spec.Unschedulable = true }), Pod("p", "1"))},
		{"wrong zone", "node affinity", bindsAfter(Node("n0", "1", Zone("z1")), Pod("p", "1", wantsZone))},
		{"right zone", "", bindsAfter(Node("n0", "1", Zone("z0")), Pod("p", "1", wantsZone))},
		{"port", "host port", bindsAfter(Node("n0", "1"), Pod("q", "0", On("n0"), port(80, "")), Pod("p", "0", port(80, "10.0.0.1")))},
		{"port on another address", "", bindsAfter(Node("n0", "1"), Pod("q", "0", On("n0"), port(80, "10.0.0.2")), Pod("p", "0", port(80, "10.0.0.1")))},
		{"no peer", "pod affinity", bindsAfter(Node("n0", "1"), Node("n1", "1"), Pod("q", "0", On("n1")), Pod("p", "0", Near("a")))},
		{"first of its group", "", bindsAfter(Node("n0", "1"), Pod("p", "0", Near("a")))},
		{"repelled", "its own anti-affinity", bindsAfter(Node("n0", "1"), Pod("q", "0", On("n0")), Pod("p", "0", AwayFrom("a", "host")))},
		{"repelled from a zone", "another pod's anti-affinity",
			bindsAfter(Node("n0", "1", Zone("z0")), Node("n1", "1", Zone("z0")), Pod("q", "0", On("n1"), AwayFrom("a", "zone")), Pod("p", "0"))},
		{"no zone to be repelled from", "", bindsAfter(Node("n0", "1"), Pod("q", "0", On("n0"), AwayFrom("a", "zone")), Pod("p", "0"))},
		{"skew", "topology spread", bindsAfter(Node("n0", "1"), Node("n1", "1"), Pod("q", "0", On("n0")), Pod("p", "0", Spreads(Selecting("a"))))},
		{"skew over all pods", "topology spread",
			bindsAfter(Node("n0", "1"), Node("n1", "1"), Pod("q", "0", On("n0")), Pod("p", "0", Spreads(&metav1.LabelSelector{})))},
		{"a terminating pod makes no skew", "",
			bindsAfter(Node("n0", "1"), Node("n1", "1"), Pod("q", "0", On("n0"), Terminating), Pod("p", "0", Spreads(Selecting("a"))))},
		{"skew by a label that has changed", "", func(s *Script) {
			byApp := func(p *v1.Pod) { p.Spec.TopologySpreadConstraints[0].MatchLabelKeys = []string{"app"} }
			s.Create(Node("n0", "1"), Node("n1", "1"), Pod("q", "0", On("n0")), Pod("r", "0", On("n0")), Pod("p", "0", Spreads(Selecting("a")), byApp))
			Change(s, "p", App("b"))
			s.Settle()
			s.Bind("p", "n0")
		}},
		{"a nominee's room", "room kept for a nominated pod", bindsAfter(Node("n0", "1"), Pod("q", "1", Nominated("n0"), Priority(1)), Pod("p", "1"))},
		{"a lesser nominee's room", "", bindsAfter(Node("n0", "1"), Pod("q", "1", Nominated("n0"), Priority(-1)), Pod("p", "1"))},
		{"a taint that it may not have seen", "", func(s *Script) {
			s.Create(Node("n0", "1"))
			s.Settle()
			Change(s, "n0", Tainted)
			s.Create(Pod("p", "1"))
			s.Bind("p", "n0")
		}},
		{"a decision held across a settle", "", func(s *Script) {
			s.Create(Node("n0", "1"), Pod("p", "1"))
			Change(s, "n0", Tainted)
			s.Settle().Queued[0].Place = "in flight"
			s.Bind("p", "n0")
		}},
		{"its own earlier bind", "resources", func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "1"), Pod("p", "1"))
			s.Bind("q", "n0")
			s.Bind("p", "n0")
		}},
		{"an earlier bind whose reply was lost", "", func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "1"), Pod("p", "1"))
			s.Bind("q", "n0").Failed = true
			s.Bind("p", "n0")
		}},
		{"a peer that was only assumed", "", func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "0", App("b")), Pod("p", "0", Near("b")))
			s.Bind("q", "n0")
			s.Calls, s.Writes = nil, s.Writes[:len(s.Writes)-1]
			s.Bind("p", "n0")
		}},
		{"a filter that was not promised", "", func(s *Script) {
			s.Promises.Taints = false
			bindsAfter(Node("n0", "1", Tainted), Pod("p", "1"))(s)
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
	inAnotherZone := func(name string, source v1.VolumeSource) func(*Script) {
		return func(s *Script) {
			s.Promises.Modelled = []string{"VolumeRestrictions", "NodeVolumeLimits", "VolumeBinding", "VolumeZone"}
			own, pv := claim("pv", v1.ReadWriteOnce), volume("n0")
			own.Name, own.Annotations = name, map[string]string{"pv.kubernetes.io/bind-completed": "yes"}
			pv.Labels = map[string]string{v1.LabelTopologyZone: "b"}
			s.Create(Node("n0", "1", func(n *v1.Node) { n.Labels[v1.LabelTopologyZone] = "a" }), pv,
				Pod("p", "0", func(p *v1.Pod) { p.Spec.Volumes = []v1.Volume{{Name: "v", VolumeSource: source}} }))
			own.OwnerReferences = []metav1.OwnerReference{{UID: s.Pod("p").UID, Controller: ptr.To(true)}}
			s.Create(own)
			s.Settle()
			s.Bind("p", "n0")
		}
	}
	Try(t, "justified-eviction", []Trial{{"its holder is on a node that has just come", "", func(s *Script) {
		s.Promises.Modelled = []string{"Fit", "VolumeRestrictions", "NodeVolumeLimits", "VolumeBinding", "VolumeZone"}
		held := claim("pv", v1.ReadWriteOncePod)
		held.Annotations = map[string]string{"pv.kubernetes.io/bind-completed": "yes"}
		s.Create(Node("n1", "1"), &v1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "pv"}}, held)
		s.Settle()
		s.Create(Node("n0", "1"), Pod("q", "0", On("n0"), uses), Pod("p", "0", Priority(1), uses))
		s.Preempt("p", "n0", "q")
	}}})
	Try(t, "legal-placement", []Trial{
		{"in another zone", "a volume's zone", inAnotherZone("c", v1.VolumeSource{PersistentVolumeClaim: &v1.PersistentVolumeClaimVolumeSource{ClaimName: "c"}})},
		{"so is an ephemeral one", "", inAnotherZone("p-v", v1.VolumeSource{Ephemeral: &v1.EphemeralVolumeSource{}})},
		{"unbound", "an unbound volume claim", bindsAfter(Node("n0", "1"), claim("", v1.ReadWriteOnce), Pod("p", "0", uses))},
		{"elsewhere", "a volume's node affinity", bindsAfter(Node("n0", "1"), volume("n1"), claim("pv", v1.ReadWriteOnce), Pod("p", "0", uses))},
		{"shared", "", bindsAfter(Node("n0", "1"), volume("n0"), claim("pv", v1.ReadWriteOnce), Pod("q", "0", On("n0"), uses), Pod("p", "0", uses))},
		{"not to be shared", "a claim for one pod", bindsAfter(Node("n0", "1"), volume("n0"), claim("pv", v1.ReadWriteOncePod), Pod("q", "0", On("n0"), uses), Pod("p", "0", uses))},
	})
}

func onlyHost(host string) *v1.NodeSelector {
	return &v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{{
		MatchExpressions: []v1.NodeSelectorRequirement{{Key: "host", Operator: v1.NodeSelectorOpIn, Values: []string{host}}},
	}}}
}

func TestDevicePlacement(t *testing.T) {
	// allocate reports through the flag whether the scheduler is to see it fail.
	allocate := func(s *Script, name, device, host string) *bool {
		s.Create(&resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}})
		return &s.Call("update", "resourceclaims/status", name, Edited(s, name, func(claim *resourcev1.ResourceClaim) {
			claim.Status.Allocation = &resourcev1.AllocationResult{
				NodeSelector: onlyHost(host), Devices: resourcev1.DeviceAllocationResult{Results: []resourcev1.DeviceRequestAllocationResult{{Device: device}}},
			}
			if user := s.Objects["p"]; user != nil {
				claim.Status.ReservedFor = []resourcev1.ResourceClaimConsumerReference{{Resource: "pods", UID: user.GetUID()}}
			}
		})).Failed
	}
	bindsWith := func(claim, host string) func(*Script) {
		return func(s *Script) {
			name := "c0"
			s.Create(Node("n0", "1"), Pod("p", "0", func(p *v1.Pod) { p.Spec.ResourceClaims = []v1.PodResourceClaim{{ResourceClaimName: &name}} }))
			allocate(s, claim, "gpu0", host)
			s.Bind("p", "n0")
		}
	}
	Try(t, "legal-placement", []Trial{
		{"reserved", "", bindsWith("c0", "n0")},
		{"not reserved", "a device claim that is not reserved", bindsWith("c1", "n0")},
		{"elsewhere", "devices on another node", bindsWith("c0", "n1")},
		{"twice", "a device given out twice", func(s *Script) { allocate(s, "c0", "gpu0", "n0"); allocate(s, "c1", "gpu0", "n0") }},
		{"two devices", "", func(s *Script) { allocate(s, "c0", "gpu0", "n0"); allocate(s, "c1", "gpu1", "n0") }},
		{"after a lost reply", "a device given out twice", func(s *Script) { *allocate(s, "c0", "gpu0", "n0") = true; allocate(s, "c1", "gpu0", "n0") }},
	})
}
