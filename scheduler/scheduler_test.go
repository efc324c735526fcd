package scheduler_test

import (
	"testing"
	"testing/synctest"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/scheduler"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/fixture"
)

var (
	pod, node           = fixture.Pod, fixture.Node
	on, priority, label = fixture.On, fixture.Priority, fixture.Label
	queue, gang         = fixture.Queue, fixture.Gang
)

type (
	objects    = []runtime.Object
	placements = map[string]string
)

var web = &metav1.LabelSelector{MatchLabels: map[string]string{"app": "web"}}

func nearWeb(p *v1.Pod) {
	terms := []v1.PodAffinityTerm{{LabelSelector: web, TopologyKey: "zone"}}
	p.Spec.Affinity = &v1.Affinity{PodAffinity: &v1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}}
}

func awayFromWeb(p *v1.Pod) {
	terms := []v1.PodAffinityTerm{{LabelSelector: web, TopologyKey: "zone"}}
	p.Spec.Affinity = &v1.Affinity{PodAntiAffinity: &v1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}}
}

func spreadAll(p *v1.Pod) {
	p.Spec.TopologySpreadConstraints = []v1.TopologySpreadConstraint{
		{MaxSkew: 1, TopologyKey: "zone", WhenUnsatisfiable: v1.DoNotSchedule, LabelSelector: &metav1.LabelSelector{}},
	}
}

func port80(p *v1.Pod) { p.Spec.Containers[0].Ports = []v1.ContainerPort{{HostPort: 80}} }

func TestDecisions(t *testing.T) {
	big, small := node("big", "100", "zone", "a"), node("small", "4", "zone", "b")
	tainted, cordoned := big.DeepCopy(), big.DeepCopy()
	tainted.Spec.Taints = []v1.Taint{{Key: "t", Effect: v1.TaintEffectNoSchedule}}
	cordoned.Spec.Unschedulable = true
	isWeb := label("app", "web")
	budget := &policyv1.PodDisruptionBudget{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "b"}, Spec: policyv1.PodDisruptionBudgetSpec{Selector: web}}
	shares := queueConfig("queues: [{name: a, deserved: {cpu: 2}}, {name: b, deserved: {cpu: 2}}, {name: safe, guarantee: {cpu: 4}}]")
	nested := queueConfig("queues: [{name: org, capability: {cpu: 3}}, {name: a, parent: org}, {name: b, parent: org}]")

	for name, tc := range map[string]struct {
		objects objects
		want    placements
	}{
		"the emptier node wins": {objects{big, small, pod("p", "1")}, placements{"p": "big"}},
		"taint":                 {objects{tainted, small, pod("p", "1")}, placements{"p": "small"}},
		"cordon":                {objects{cordoned, small, pod("p", "1")}, placements{"p": "small"}},
		"node selector": {
			objects{big, small, pod("p", "1", func(p *v1.Pod) { p.Spec.NodeSelector = small.Labels })}, placements{"p": "small"}},
		"port": {
			objects{big, small, pod("x", "1", on("big"), port80), pod("p", "1", port80)}, placements{"x": "big", "p": "small"}},
		"enormous requests": {
			objects{node("n", "1E"), pod("x", "600P", on("n")), pod("p", "400P"), pod("q", "1m")}, placements{"x": "n", "p": "n", "q": ""}},
		"affinity": {
			objects{big, small, pod("x", "1", on("small"), isWeb), pod("p", "1", nearWeb)}, placements{"x": "small", "p": "small"}},
		"affinity with no peer":     {objects{big, pod("p", "1", nearWeb)}, placements{"p": ""}},
		"the first of its own kind": {objects{big, pod("p", "1", nearWeb, isWeb)}, placements{"p": "big"}},
		"another pod's anti-affinity": {
			objects{big, small, pod("x", "1", on("big"), awayFromWeb), pod("p", "1", isWeb)}, placements{"x": "big", "p": "small"}},
		"spread with an empty selector": {
			objects{big, small, pod("x", "1", on("big")), pod("p", "1", spreadAll)}, placements{"x": "big", "p": "small"}},
		"preemption uses idle room": {
			objects{small, pod("x", "1", on("small")), pod("y", "1", on("small"), priority(1)), pod("p", "3", priority(5))},
			placements{"y": "small", "p": "small"}},
		"equal priority does not preempt": {objects{small, pod("x", "4", on("small")), pod("p", "1")}, placements{"x": "small", "p": ""}},
		"a budget outranks priority": {
			objects{big, small, budget, pod("x", "100", on("big"), isWeb), pod("y", "4", on("small"), priority(1)), pod("p", "1", priority(5))},
			placements{"x": "big", "p": "small"}},
		"an ancestor's capability": {
			objects{big, nested, pod("x", "2", on("big"), queue("a")), pod("p", "2", queue("b"), priority(5)), pod("q", "1", queue("b"))},
			placements{"x": "big", "p": "", "q": "big"}},
		"only leaves take pods": {objects{big, nested, pod("p", "1", queue("org")), pod("q", "1", queue("typo"))}, placements{"p": "", "q": ""}},
		"reclaim stops at the deserved share": {
			objects{small, shares, pod("x", "2", on("small"), queue("a"), priority(9)), pod("y", "2", on("small"), queue("a"), priority(8)),
				pod("p", "2", queue("b")), pod("q", "2", queue("b"))},
			placements{"x": "small", "p": "small", "q": ""}},
		"a guarantee outranks priority": {
			objects{small, shares, pod("x", "4", on("small"), queue("safe")), pod("p", "1", priority(5))}, placements{"x": "small", "p": ""}},
		"a gang that fits": {objects{small, pod("p", "2", gang("g", 2)), pod("q", "2", gang("g", 2))}, placements{"p": "small", "q": "small"}},
		"a member that needs nobody outlasts one that does": {
			objects{small, pod("a", "3", gang("g", 2)), pod("b", "3", gang("g", 1))}, placements{"a": "", "b": "small"}},
		"gangs that do not fit give way": {
			objects{small, pod("a", "3", gang("g", 2)), pod("b", "3", gang("h", 2)), pod("c", "3", gang("g", 2)), pod("d", "3", gang("h", 2)), pod("e", "4")},
			placements{"a": "", "b": "", "c": "", "d": "", "e": "small"}},
	} {
		t.Run(name, func(t *testing.T) { inCluster(t, tc.objects, func(c *cluster) { c.expect(tc.want) }) })
	}
}

func TestNewNodeWakesPod(t *testing.T) {
	inCluster(t, objects{pod("p", "1")}, func(c *cluster) {
		c.expect(placements{"p": ""})
		p, err := c.client.CoreV1().Pods("default").Get(c.Context(), "p", metav1.GetOptions{})
		c.must(err)
		if len(p.Status.Conditions) != 1 || p.Status.Conditions[0].Reason != v1.PodReasonUnschedulable {
			c.Errorf("conditions are %v", p.Status.Conditions)
		}
		c.must(c.client.Tracker().Add(node("n", "1")))
		c.expect(placements{"p": "n"})
	})
}

func TestFailedBindIsRetried(t *testing.T) {
	inCluster(t, objects{node("n", "1")}, func(c *cluster) {
		c.expect(placements{})
		c.failingBinds.Store(3)
		c.must(c.client.Tracker().Add(pod("p", "1")))
		c.expect(placements{"p": "n"})
	})
}

func TestQueueEditsApplyLive(t *testing.T) {
	inCluster(t, objects{node("n", "8"), queueConfig("queues: [{name: a, capability: {cpu: 1}}]"), pod("p", "2", queue("a"))}, func(c *cluster) {
		edit := func(text string) {
			_, err := c.client.CoreV1().ConfigMaps("kube-system").Update(c.Context(), queueConfig(text), metav1.UpdateOptions{})
			c.must(err)
		}
		c.expect(placements{"p": ""})
		edit("queues: [{name: a, parent: a}]")
		c.must(c.client.Tracker().Add(pod("q", "1", queue("a"))))
		c.expect(placements{"p": "", "q": "n"})
		edit("queues: [{name: a, capability: {cpu: 3}}]")
		c.expect(placements{"p": "n", "q": "n"})
	})
}

func TestPanicHookStopsTheScheduler(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var message string
		s := scheduler.New(fakeClient(pod("p", "1")), scheduler.Options{Hooks: hooks.Hooks{
			Attempt: func(hooks.Attempt) { panic("boom") },
			Panic:   func(text string) { message = text },
		}})
		_ = s.Start(t.Context()) // It fails too if the panic comes first.
		if err := s.Wait(); err == nil || message != "boom" {
			t.Errorf("Wait returned %v, and the hook got %q", err, message)
		}
	})
}
