package export

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/output/evidence"
	"github.com/schedshake/schedshake/internal/output/report"
)

//go:embed kubectl.sh
var prelude string

// script is a shell script in the making.
type script struct {
	strings.Builder
	// made lists what --clean removes, and once what has been set up.
	made []string
	once map[string]bool
	err  error
	// schedulerName goes into the pods that name none.
	schedulerName string
}

// Kubectl returns a script that plays the scenario on a real control plane, and ends by
// looking for the finding. The trace must have one.
func Kubectl(s scenario.Scenario, trace evidence.Trace) ([]byte, error) {
	body := &script{once: map[string]bool{}, schedulerName: trace.SchedulerName}
	for _, step := range unplayable(s) {
		body.command("cannot", step)
	}
	body.startingState(s.Start)
	changes := trace.Changes
	for i := -1; i <= min(trace.Symptom.Step, len(s.Steps)-1); i++ {
		var step scenario.Step
		if i >= 0 {
			step = s.Steps[i]
			body.WriteString("\n")
			body.command("step", fmt.Sprintf("%d. %s", len(s.Start)+i+1, step))
		}
		for ; len(changes) > 0 && changes[0].Step <= i; changes = changes[1:] {
			body.change(changes[0], step)
		}
		if step.Wait != nil {
			body.command("sleep", fmt.Sprint(math.Ceil(step.Wait.Seconds())))
		}
	}
	body.assertion(trace)

	var out strings.Builder
	out.WriteString("#!/bin/sh\n" + comment("#", "%s: %s", trace.Finding.Rule, trace.Finding.Message) + comment("#", "Seen on %s.", scheduler(trace)))
	if len(s.FeatureGates) > 0 {
		out.WriteString(comment("#", "Start the API server and the scheduler with --feature-gates=%s.", gates(s)))
	}
	if len(trace.Plugins) > 0 {
		out.WriteString(comment("#", "The scheduler needs these plugins: %s.", strings.Join(trace.Plugins, ", ")))
	}
	if trace.Config != "" {
		out.WriteString(comment("#", "%s", ownConfig))
	}
	for _, caveat := range Caveats(s, trace) {
		out.WriteString("#\n" + comment("#", "%s", caveat))
	}
	slices.Reverse(body.made)
	out.WriteString(prelude + "\nclean() {\n\t:\n" + strings.Join(body.made, "") + "}\n\nbegin \"$@\"\n" + body.String())
	return []byte(out.String()), body.err
}

// Caveats says what stands between a kubectl script and its bug.
func Caveats(s scenario.Scenario, trace evidence.Trace) (caveats []string) {
	for _, step := range unplayable(s) {
		caveats = append(caveats, "kubectl cannot make this pause or fault, so the bug may not show: "+step)
	}
	if trace.Symptom.Sign == "" {
		caveats = append(caveats, "this bug is inside the scheduler, where kubectl cannot see it: the script plays the steps, and cannot assert it")
	}
	return caveats
}

func line(words ...string) string {
	for i, word := range words {
		words[i] = report.Printable(word)
	}
	return report.ShellLine(words) + "\n"
}

func (s *script) command(words ...string) { s.WriteString(line(words...)) }

// address returns the namespace and the name of an object as the prelude's functions
// take them.
func address(ref scenario.Ref) (namespace, object string) {
	resource := strings.ToLower(ref.Kind)
	if group := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group; group != "" {
		resource += "." + group
	}
	return cmp.Or(ref.Namespace, "default"), resource + "/" + ref.Name
}

// creationOrder puts first what others need. Pods come last.
var creationOrder = []string{"Namespace", "PriorityClass", "RuntimeClass", "Node"}

// startingState creates the pending pods last and by priority, since the real scheduler
// is already running.
func (s *script) startingState(start []scenario.Manifest) {
	rank := func(m scenario.Manifest) int {
		if i := slices.Index(creationOrder, m.Kind().Kind); i >= 0 {
			return i
		}
		if pod, ok := m.Object.(*v1.Pod); ok && pod.Spec.NodeName == "" {
			return len(creationOrder) + 2
		} else if ok {
			return len(creationOrder) + 1
		}
		return len(creationOrder)
	}
	if len(start) > 0 {
		s.WriteString("\n")
		s.command("step", "the starting state")
	}
	priority := priorities(start)
	for _, m := range slices.SortedStableFunc(slices.Values(start), func(a, b scenario.Manifest) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(priority(b), priority(a)))
	}) {
		namespace, object := s.create(m)
		var parts struct {
			Status map[string]json.RawMessage `json:"status"`
		}
		data, err := json.Marshal(m)
		s.err = errors.Join(s.err, err, json.Unmarshal(data, &parts))
		// The server works that out itself, and refuses a change.
		delete(parts.Status, "qosClass")
		if pod, ok := m.Object.(*v1.Pod); ok && pod.Spec.NodeName == "" {
			// The running scheduler may have written its own by now.
			delete(parts.Status, "conditions")
		}
		if kind := m.Kind().Kind; len(parts.Status) > 0 && kind != "Node" && kind != "Namespace" {
			status, _ := json.Marshal(parts) // It has just been decoded.
			s.command("set_status", namespace, object, string(status))
		}
		if m.Kind().Kind == "Node" && !slices.ContainsFunc(taintsOf(m), func(t v1.Taint) bool { return t.Key == v1.TaintNodeNotReady }) {
			s.command("make_ready", object)
		}
		if m.GetDeletionTimestamp() != nil {
			s.command("delete", namespace, object)
		}
	}
}

func taintsOf(m scenario.Manifest) []v1.Taint {
	if node, ok := m.Object.(*v1.Node); ok {
		return node.Spec.Taints
	}
	return nil
}

func (s *script) change(c evidence.Change, step scenario.Step) {
	namespace, object := address(c.Object)
	if c.By == history.ByScheduler {
		switch c.Verb {
		case evidence.Bind:
			s.command("expect", "bound_to", namespace, object, c.Node)
		case evidence.Reject:
			s.command("expect", "rejected", namespace, object)
		case evidence.Delete, evidence.Remove:
			s.command("expect", "evicted", namespace, object)
		case evidence.Create, evidence.Patch:
		}
		return
	}
	switch c.Verb {
	case evidence.Create:
		// The step's own manifest is shorter, and has not been through admission.
		m := c.Created
		if own := cmp.Or(step.Create, step.Recreate); own != nil && own.Ref().String() == c.Object.String() {
			m = own
		}
		s.create(*m)
	case evidence.Patch:
		s.patch(c, step.Resize != nil && c.By == history.ByStep)
	case evidence.Bind:
		s.manifest("create", scenario.Manifest{Object: binding(c)})
	case evidence.Delete:
		s.command("delete", namespace, object)
	case evidence.Remove:
		s.command("remove", namespace, object)
	case evidence.Reject:
	}
}

func (s *script) patch(c evidence.Change, isResize bool) {
	namespace, object := address(c.Object)
	var parts map[string]json.RawMessage
	s.err = errors.Join(s.err, json.Unmarshal(c.Patch, &parts))
	status := parts["status"]
	if delete(parts, "status"); len(parts) > 0 {
		rest, _ := json.Marshal(parts) // It has just been decoded.
		if isResize {
			s.command("resize", namespace, object, string(rest))
		} else {
			s.command("change", namespace, object, string(rest))
		}
	}
	if status != nil {
		s.command("set_status", namespace, object, `{"status":`+string(status)+`}`)
	}
}

func (s *script) assertion(trace evidence.Trace) {
	symptom := trace.Symptom
	s.WriteString("\n" + comment("#", "The assertion.") + "bug=" + line(trace.Finding.Message))
	if symptom.Sign == "" {
		s.command("cannot_see")
		return
	}
	for _, step := range symptom.Setup {
		if step.Create != nil {
			s.create(*step.Create)
		} else if step.Delete != nil {
			namespace, object := address(step.Delete.Ref)
			s.command("remove", namespace, object)
		}
	}
	s.command("assert_"+string(symptom.Sign), symptom.Namespace, "pod/"+symptom.Pod, symptom.Node)
}
