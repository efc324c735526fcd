package quota_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/backend/quota"
	"github.com/schedshake/schedshake/scheduler/internal/fixture"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

const (
	queues    = 4
	unlimited = 1 << 20
)

// modelQueue is a queue of CPU only. Its parent is an index, or -1.
type modelQueue struct{ parent, capability, guarantee int }

type modelTree map[int]modelQueue

func decodeTree(code int) modelTree {
	draw := func(n int) int {
		value := code % n
		code /= n
		return value
	}
	tree := modelTree{}
	for i := range queues {
		if draw(5) > 0 {
			tree[i] = modelQueue{max(draw(queues+3)-3, -1), []int{unlimited, unlimited, 2, 4}[draw(4)], []int{0, 0, 1, 3}[draw(4)]}
		}
	}
	return tree
}

func (t modelTree) String() string {
	text := "queues:\n"
	for i := range queues {
		q, ok := t[i]
		if !ok {
			continue
		}
		text += fmt.Sprintf("- name: q%d\n  guarantee: {cpu: %d}\n", i, q.guarantee)
		if q.parent >= 0 {
			text += fmt.Sprintf("  parent: q%d\n", q.parent)
		}
		if q.capability != unlimited {
			text += fmt.Sprintf("  capability: {cpu: %d}\n", q.capability)
		}
	}
	return text
}

func (t modelTree) valid() bool {
	for _, q := range t {
		for at, depth := q.parent, 0; at >= 0; at, depth = t[at].parent, depth+1 {
			if above, exists := t[at]; !exists || depth > queues || q.capability != unlimited && q.capability > above.capability {
				return false
			}
		}
	}
	for i, q := range t {
		if q.guarantee > q.capability || t.guaranteedUnder(i) > t.effective(i) {
			return false
		}
	}
	return true
}

func (t modelTree) guaranteedUnder(parent int) (sum int) {
	for _, q := range t {
		if q.parent == parent {
			sum += q.guarantee
		}
	}
	return sum
}

func (t modelTree) effective(i int) int {
	q := t[i]
	if q.parent < 0 || t.effective(q.parent) == unlimited {
		return q.capability
	}
	return min(q.capability, t.effective(q.parent)-t.guaranteedUnder(q.parent)+q.guarantee)
}

func (t modelTree) used(i int, pods map[int]*framework.PodInfo) (count int64) {
	for _, pod := range pods {
		if pod != nil && pod.Queue == "q"+strconv.Itoa(i) {
			count++
		}
	}
	for child, q := range t {
		if q.parent == i {
			count += t.used(child, pods)
		}
	}
	return count
}

func (t modelTree) check(m *quota.Manager, pods map[int]*framework.PodInfo) error {
	dump := m.Dump()
	if len(dump) != len(t) {
		return fmt.Errorf("%d queues are in force, want\n%v", len(dump), t)
	}
	for _, q := range dump {
		i, effective := int(q.Name[1]-'0'), unlimited
		if limit, set := q.Effective["cpu"]; set {
			effective = int(limit.Value())
		}
		if q.Effective == nil || effective != t.effective(i) || q.Used.Cpu().Value() != t.used(i, pods) || len(m.Path(context.Background(), q.Name)) == 0 {
			return fmt.Errorf("%s has %v of %v, want %d of %d in\n%v", q.Name, q.Used, q.Effective, t.used(i, pods), t.effective(i), t)
		}
	}
	return nil
}

func checkAgainstModel(defects defect.Set) (result *gopter.TestResult, accepted, refused int) {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MaxShrinkCount = 20
	result = prop.ForAll(func(codes []int) (bool, error) {
		ctx, m, tree, pods := context.Background(), quota.NewManager(defects), modelTree{}, map[int]*framework.PodInfo{}
		for _, code := range codes {
			if code%2 == 0 {
				next := decodeTree(code / 2)
				if _, err := m.Reload(ctx, next.String()); (err == nil) != next.valid() {
					return false, fmt.Errorf("accepted is %t for\n%v", err == nil, next)
				} else if err == nil {
					tree, accepted = next, accepted+1
				} else {
					refused++
				}
			} else {
				var pod *framework.PodInfo
				if queue := code / 10 % (queues + 1); queue < queues {
					pod = fixture.Info("p", "1", fixture.Queue("q"+strconv.Itoa(queue)))
				}
				m.Transfer(ctx, pods[code%10], pod)
				pods[code%10] = pod
			}
			if err := tree.check(m, pods); err != nil {
				return false, err
			}
		}
		return true, nil
	}, gen.SliceOf(gen.IntRange(0, 1<<50))).Check(parameters)
	return result, accepted, refused
}

func TestTreeFollowsModel(t *testing.T) {
	result, accepted, refused := checkAgainstModel(nil)
	if !result.Passed() {
		t.Fatal(result.Error)
	}
	if accepted < 100 || refused < 100 {
		t.Errorf("only %d edits were accepted and %d refused", accepted, refused)
	}
}

func TestModelSeesDefects(t *testing.T) {
	for _, name := range []defect.Name{defect.HalfBuiltQueueTree, defect.BadQueueStallsAll} {
		if result, _, _ := checkAgainstModel(defect.Set{name}); result.Passed() {
			t.Errorf("the model agrees with %s", name)
		}
	}
}

func TestBadConfigurationsKeepTheLastGoodTree(t *testing.T) {
	m := quota.NewManager(nil)
	if _, err := m.Reload(t.Context(), "queues: [{name: good}]"); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"queues: [{name: a":                                            "yaml",
		"queues: [{name: a, weight: 1}]":                               "weight",
		"queues: []\n---\nqueues: []":                                  "more than one document",
		"queues: &x [*x]":                                              "yaml",
		"queues: [{}]":                                                 "no name",
		"queues: [{name: a}, {name: a}]":                               "twice",
		"queues: [{name: a, parent: b}]":                               "does not exist",
		"queues: [{name: a, parent: a}]":                               "own ancestor",
		"#" + strings.Repeat("x", 1<<20):                               "bytes",
		"queues: [{name: a, deserved: {x: -1}}]":                       "not between",
		"queues: [{name: a, deserved: {x: 1e99}}]":                     "not between",
		"queues: [{name: a, deserved: {x: 1e-999999999}}]":             "out of range",
		"queues: [{name: a, deserved: {x: lots}}]":                     "quantities",
		"queues: [{name: a, deserved: {x: 1}, guarantee: {x: 2}}]":     "above its deserved",
		"queues: [{name: a, deserved: {x: 2}, capability: {x: 1}}]":    "above its capability",
		"queues: [" + strings.Repeat("{name: a},", 300) + "{name: b}]": "over 256",
	} {
		tree, err := m.Reload(t.Context(), text)
		if err == nil || !strings.Contains(err.Error(), want) || tree.Get("good") == nil {
			t.Errorf("%.60q: got error %v, want one with %q and the old tree", text, err, want)
		}
	}
}

func FuzzReload(f *testing.F) {
	f.Add("queues: [{name: a, capability: {cpu: 1E}}, {name: b, parent: a, guarantee: {cpu: 1}}]")
	f.Fuzz(func(t *testing.T, text string) {
		tree, _ := quota.NewManager(nil).Reload(t.Context(), text)
		for _, q := range tree.Queues {
			if q.Effective == nil {
				t.Errorf("queue %q has no effective capability", q.Name)
			}
		}
	})
}
