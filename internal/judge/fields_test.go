package judge_test

import (
	"maps"
	"testing"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func memory(amount string) v1.ResourceList {
	return v1.ResourceList{v1.ResourceMemory: resource.MustParse(amount)}
}

func takes(list v1.ResourceList) func(*v1.Pod) {
	return func(p *v1.Pod) { p.Spec.Containers[0].Resources.Requests = list }
}

func offers(list v1.ResourceList) func(*v1.Node) {
	return func(n *v1.Node) { maps.Copy(n.Status.Allocatable, list) }
}

func toleratesAbove(p *v1.Pod) {
	p.Spec.Tolerations = []v1.Toleration{{Key: "sla", Operator: v1.TolerationOpGt, Value: "900"}}
}

func sla(n *v1.Node) {
	n.Spec.Taints = []v1.Taint{{Key: "sla", Value: "950", Effect: v1.TaintEffectNoSchedule}}
}

func initPort(policy v1.ContainerRestartPolicy) func(*v1.Pod) {
	return func(p *v1.Pod) {
		p.Spec.InitContainers = []v1.Container{{RestartPolicy: &policy, Ports: []v1.ContainerPort{{HostPort: 80}}}}
	}
}

func TestPlacementFollowsFieldsAndGates(t *testing.T) {
	binds := func(gates history.Gates, objects ...scenario.Object) func(*Script) {
		return func(s *Script) {
			s.Promises.Gates = gates
			s.Create(objects...)
			s.Settle()
			s.Bind("p", "n")
		}
	}
	gpu := takes(v1.ResourceList{"example.com/gpu": resource.MustParse("1")})
	class := func() scenario.Object {
		return &resourcev1.DeviceClass{ObjectMeta: metav1.ObjectMeta{Name: "c"}, Spec: resourcev1.DeviceClassSpec{ExtendedResourceName: ptr.To("example.com/gpu")}}
	}
	own := func(p *v1.Pod) {
		p.Spec.Resources = &v1.ResourceRequirements{Requests: v1.ResourceList{"cpu": resource.MustParse("9")}}
	}
	Try(t, "legal-placement", []Trial{
		{"Gt with its gate off", "taint", binds(nil, Node("n", "1", sla), Pod("p", "1", toleratesAbove))},
		{"Gt with its gate on", "", binds(history.Gates{"TaintTolerationComparisonOperators": true}, Node("n", "1", sla), Pod("p", "1", toleratesAbove))},
		{"a sidecar's port", "host port", binds(nil, Node("n", "9"), Pod("q", "1", On("n"), initPort("Always")), Pod("p", "1", initPort("Always")))},
		{"an init container's port", "", binds(nil, Node("n", "9"), Pod("q", "1", On("n"), initPort("Never")), Pod("p", "1", initPort("Never")))},
		{"a class with its gate off", "resources", binds(nil, class(), Node("n", "1"), Pod("p", "1", gpu))},
		{"a class with its gate on", Undecided, binds(history.Gates{"DRAExtendedResource": true}, class(), Node("n", "1"), Pod("p", "1", gpu))},
		{"a pod's own request", "resources", binds(nil, Node("n", "1"), Pod("p", "1", own))},
		{"the same with its gate off", "", binds(history.Gates{"PodLevelResources": false}, Node("n", "1"), Pod("p", "1", own))},
		{"the byte that rounding gives", "", binds(nil, Node("n", "1", offers(memory("0.2Gi"))), Pod("p", "1", takes(memory("214748365"))))},
		{"the byte after that", "resources", binds(nil, Node("n", "1", offers(memory("0.2Gi"))), Pod("p", "1", takes(memory("214748366"))))},
	})
}

func TestRefusalsFollowFieldsAndGates(t *testing.T) {
	refuses := func(gates history.Gates, objects ...scenario.Object) func(*Script) {
		return func(s *Script) {
			s.Promises.Gates = gates
			s.Create(objects...)
			s.FinalSettle()
			s.Reject("p", "Fit", "n")
			s.EndRetry()
		}
	}
	shrinking := func(p *v1.Pod) { p.Status.AllocatedResources = v1.ResourceList{"cpu": resource.MustParse("3")} }
	gibibyte := offers(memory("1Gi"))
	Try(t, "no-false-unschedulable", []Trial{
		{"halves that fit", "rejected by Fit", refuses(nil, Node("n", "1", gibibyte), Pod("q", "1", On("n"), takes(memory("0.5Gi"))), Pod("p", "1", takes(memory("0.5Gi"))))},
		{"parts that round up", "", refuses(nil, Node("n", "1", gibibyte), Pod("q", "1", On("n"), takes(memory("0.2Gi"))), Pod("p", "1", takes(memory("0.8Gi"))))},
		{"a pod's own report, unread", "rejected by Fit", refuses(nil, Node("n", "3"), Pod("q", "1", On("n"), shrinking), Pod("p", "1"))},
		{"a pod's own report", "", refuses(history.Gates{"InPlacePodLevelResourcesVerticalScaling": true}, Node("n", "3"), Pod("q", "1", On("n"), shrinking), Pod("p", "1"))},
		{"a feature that nodes must declare", Undecided, refuses(nil, Node("n", "3"), Pod("p", "1", func(p *v1.Pod) { p.Spec.HostUsers = ptr.To(false) }))},
	})
}
