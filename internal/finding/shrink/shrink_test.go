package shrink_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/shrink"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/generate"
)

func parse(t *testing.T, text string) scenario.Scenario {
	t.Helper()
	s, err := scenariofile.Parse("test", []byte("version: 1\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func describe(s scenario.Scenario) string {
	var lines []string
	for _, m := range s.Start {
		lines = append(lines, m.String())
	}
	for _, step := range s.Steps {
		lines = append(lines, step.String())
	}
	return strings.Join(lines, "\n")
}

func TestShrinksStepsFieldsAndWaits(t *testing.T) {
	s := parse(t, `
start:
- {apiVersion: v1, kind: Node, metadata: {name: idle}}
- {apiVersion: v1, kind: Node, metadata: {name: needed, labels: {a: b}}, spec: {unschedulable: true}}
steps:
- create: {apiVersion: v1, kind: Pod, metadata: {name: x, labels: {keep: me, drop: me}}, spec: {nodeSelector: {a: b}}}
- pause: {at: here, key: k, skip: 2, for: 3s, count: 3}`)
	noise := generate.FromSeed(generate.Config{Steps: 60}, 1, generate.Calm).Steps
	s.Steps = slices.Concat(noise[:20], s.Steps[:1], noise[20:40], s.Steps[1:], noise[40:])
	before := describe(s)

	small := shrink.Shrink(s, nil, func(s scenario.Scenario) bool {
		text := describe(s)
		return strings.Contains(text, "cordoned") && strings.Contains(text, "node needed") && strings.Contains(text, "keep=me") &&
			slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.Pause != nil && step.Pause.For.Milliseconds() > 10 })
	})
	if got, want := describe(small), "node needed (cordoned)\ncreate pod x (labels keep=me)\npause 20ms at here"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if describe(s) != before {
		t.Error("shrinking changed the scenario that it was given")
	}
}

func TestDropsStepsThatCanOnlyGoTogether(t *testing.T) {
	s := parse(t, "steps: [restart, {wait: 1ms}, settle, {wait: 1ms}, restart]")
	small := shrink.Shrink(s, nil, func(s scenario.Scenario) bool {
		text := describe(s)
		return strings.Contains(text, "settle") && strings.Count(text, "restart")%2 == 0
	})
	if describe(small) != "settle" {
		t.Errorf("got\n%s", describe(small))
	}
}

func TestDropsAStepThatOnlyShiftsRandomChoices(t *testing.T) {
	small := shrink.Shrink(parse(t, "steps: [restart, settle]"), nil, func(s scenario.Scenario) bool {
		return strings.Contains(describe(s), "settle") && (len(s.Steps)+int(s.Seed))%2 == 0
	})
	if describe(small) != "settle" {
		t.Errorf("got\n%s", describe(small))
	}
}
