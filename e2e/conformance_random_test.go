package e2e

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// In these requests <a|b> is a choice. Few names make them collide. A grace period outlasts
// any test.
var creations = []string{
	`POST pods/<p|q> {metadata: {<|labels: {app: a}|finalizers: [example.com/hold]>}, spec: {<||nodeName: n0,|schedulingGates: [{name: a}, {name: b}],|priorityClassName: high,|priority: 7,>
		terminationGracePeriodSeconds: <6000|6000|0>, containers: [{name: c, image: app, resources: {<|requests: {cpu: 1}|requests: {cpu: 100u}|limits: {cpu: 2, memory: 1Gi}>}}]}}`,
	`POST pods/<p|q> {spec: {terminationGracePeriodSeconds: 6000, $app}, status: {phase: Running}}`,
	`POST nodes/<n0|n1> {spec: {<|unschedulable: true|taints: [{key: t, effect: NoSchedule}]>}, status: {<|capacity: {cpu: 4}|capacity: {cpu: 4}, allocatable: {cpu: 3}>}}`,
	`POST priorityclasses/high {value: <7|9><|, globalDefault: true|, preemptionPolicy: Never>}`,
	`POST <poolz|teams>/a {metadata: {<|finalizers: [example.com/hold]>}, spec: {<|weight: 2|weight: 0|size: 3|tiers: [{name: x}]>}, status: {state: Open, phase: Pending}}`,
	`POST poddisruptionbudgets/b {spec: {<minAvailable: 1|maxUnavailable: 50%>, selector: {}}}`,
}

var changes = []string{
	`POST pods/<p|q>/binding {metadata: {<||uid: "$uid"|uid: other|resourceVersion: "$version"|resourceVersion: "$first"|annotations: {by: test}>}, target: {name: <n0|n1>}}`,
	`DELETE pods/<p|q> {<||gracePeriodSeconds: 0|gracePeriodSeconds: 3000|gracePeriodSeconds: 9000|preconditions: {uid: "$uid"}|preconditions: {uid: other}|preconditions: {resourceVersion: "$first"}>}`,
	`<EDIT|MERGE|STRATEGIC> pods/<p|q><|/status> {metadata: {<labels: {app: a}|labels: {app: b}|labels: null|annotations: {note: x}|finalizers: null|finalizers: [example.com/hold]|resourceVersion: "$first"|uid: other>}}`,
	`<EDIT|MERGE|STRATEGIC> pods/<p|q><||/status> {spec: {<schedulingGates: null|schedulingGates: [{name: b}]|nodeSelector: {zone: a}|nodeSelector: {zone: b}|nodeName: n1|schedulerName: other|tolerations: [{operator: Exists}]|activeDeadlineSeconds: 50|activeDeadlineSeconds: 90|activeDeadlineSeconds: null>}}`,
	`<EDIT|MERGE|STRATEGIC> pods/<p|q></status|/status|> {status: {<phase: Running|phase: Succeeded|phase: Failed|nominatedNodeName: null|conditions: [{type: PodScheduled, status: "False", reason: Unschedulable}]|conditions: [{type: DisruptionTarget, status: "True"}]>}}`,
	`STRATEGIC pods/<p|q></resize|/resize|> {spec: {containers: [{name: c, <resources: {requests: {cpu: 2}}|resources: {requests: {cpu: 3}, limits: {cpu: 3}}|resources: {requests: {cpu: null}}|resources: {requests: {memory: 2Gi}}>}]}}`,
	`STRATEGIC pods/<p|q> {spec: {containers: [{name: c, image: other}]}}`,
	`JSON pods/<p|q> [<|{op: test, path: /metadata/resourceVersion, value: "$first"},> <{op: add, path: /spec/tolerations/-, value: {key: t, operator: Exists}}|{op: remove, path: /spec/tolerations/0}|{op: remove, path: /spec/schedulingGates/0}>]`,
	`GET pods<|/p|/q|?labelSelector=app%3Da|?fieldSelector=spec.nodeName%3Dn0>`,
	`<EDIT|MERGE|STRATEGIC> nodes/<n0|n1><|/status> {<spec: {taints: null}|spec: {unschedulable: true}|status: {allocatable: {cpu: 2}}|status: {allocatable: null}|metadata: {labels: {zone: a}}|metadata: {resourceVersion: "$first"}>}`,
	`<DELETE nodes/n0|DELETE priorityclasses/high|DELETE poolz/a|DELETE teams/a|DELETE poddisruptionbudgets/b>`,
	`<EDIT|MERGE> <poolz/a|poolz/a/status|teams/a> {<spec: {weight: 3, size: 1}|spec: {weight: null, pool: null}|spec: {size: text, parent: UPPER}|status: {state: Closed, phase: Running}|status: null|metadata: {resourceVersion: "$first"}>}`,
	`<EDIT|MERGE> <poolz|teams>/a {metadata: {<labels: {a: b}|finalizers: null>}}`,
	`<EDIT|MERGE> poddisruptionbudgets/b<|/status> {<spec: {minAvailable: 2}|spec: {selector: null}|status: {disruptionsAllowed: 1}|metadata: {labels: {a: b}}>}`,
}

var choice = regexp.MustCompile(`<[^<>]*>`)

func randomRequests(seed uint64) []request {
	random := rand.New(rand.NewPCG(seed, 0))
	requests := []request{parseRequest("WATCH pods?fieldSelector=spec.nodeName%3D,status.phase!%3DSucceeded"), parseRequest("WATCH pods?labelSelector=app%3Da")}
	for i := range 80 {
		moves := changes
		if i < 10 || random.IntN(4) == 0 {
			moves = creations
		}
		requests = append(requests, parseRequest(choice.ReplaceAllStringFunc(moves[random.IntN(len(moves))], func(text string) string {
			options := strings.Split(text[1:len(text)-1], "|")
			return options[random.IntN(len(options))]
		})))
		last := &requests[len(requests)-1]
		last.body = strings.Join(strings.Fields(last.body), " ")
	}
	return requests
}

func (s *suite) random(t *testing.T) {
	codes := map[int]int{}
	for seed := range uint64(*sequences) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			for _, code := range s.pair(t, encodings[seed%2]).play(randomRequests(seed)) {
				codes[code]++
			}
		})
	}
	t.Logf("requests by code: %v", codes)
}
