package volcano_test

import (
	"slices"
	"testing"

	v1 "k8s.io/api/core/v1"

	dialect "github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
)

// The rules must read what the real scheduler leaves behind. Held to a promise that its
// configuration does not make, it breaks them.
func TestARuleFiresOnAPromiseThatVolcanoDoesNotKeep(t *testing.T) {
	const api, room = "apiVersion: scheduling.volcano.sh/v1beta1", "settle, {update: {kind: Node, name: n0, allocatable: {cpu: 9}}}"
	for _, test := range []struct {
		steps, signature string
		promise          func(*dialect.Promises)
	}{
		{`{update: {` + api + `, kind: PodGroup, name: holders, patch: {spec: {minMember: 9}}}}, {create: {apiVersion: v1, kind: Pod,
			metadata: {name: third, annotations: {scheduling.k8s.io/group-name: holders}}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: 1}}}]}}}`,
			"gang-atomicity: a pod group below its minimum", func(p *dialect.Promises) { p.Gangs = true }},
		{`{update: {` + api + `, kind: Queue, name: claimant, patch: {spec: {capability: {cpu: 500m}}}}}`,
			"queue-quota: over the capability of its own queue", func(p *dialect.Promises) { p.Capability = true }},
	} {
		s, _ := rivals(t, "", "")
		s.Start[0].Object.(*v1.ConfigMap).Data[dialect.ConfigKey] = "{actions: allocate, tiers: [{plugins: [{name: predicates}]}]}"
		steps, err := scenariofile.Parse("steps", []byte("{version: 1, steps: ["+test.steps+", "+room+"]}"))
		if err != nil {
			t.Fatal(err)
		}
		s.Steps = steps.Steps
		result, err := newRunner().Run(s)
		if err != nil || result.Has(test.signature) {
			t.Fatalf("without the promise: got %v (%v)", signatures(result), err)
		}
		promises := result.History.Promises.Dialect.(dialect.Promises)
		test.promise(&promises)
		result.History.Promises.Dialect = promises
		findings, _ := judge.Judge(result.History, judge.All())
		if !slices.ContainsFunc(findings, func(f judge.Finding) bool { return f.Signature == test.signature }) {
			t.Errorf("want %q, got %v", test.signature, findings)
		}
	}
}
