package reference

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/lru"

	"github.com/schedshake/schedshake/internal/judge"
)

// This file is the rules' own reading of the queue semantics in
// docs/reference-scheduler.md. It shares no code with the scheduler.

const (
	queueLabel     = "schedshake.io/queue"
	queueConfigMap = "kube-system/scheduler-queues"
	queueConfigKey = "queues.yaml"
)

func queueOf(pod *v1.Pod) string { return pod.Labels[queueLabel] }

// queueTree is one configuration. One with a flaw has no queues.
type queueTree struct {
	queues []*tenant
	flaw   error
}

// tenant is one queue of a tree. Its lists are shared: copy an amount before use.
type tenant struct {
	name                            string
	parent                          *tenant
	capability, deserved, guarantee v1.ResourceList
	// ceiling is the effective capability.
	ceiling v1.ResourceList
	leaf    bool
}

func (t *queueTree) find(name string) *tenant {
	if i := slices.IndexFunc(t.queues, func(q *tenant) bool { return q.name == name }); i >= 0 {
		return t.queues[i]
	}
	return nil
}

// within reports whether q is the other queue or lies beneath it. q may be nil.
func (q *tenant) within(other *tenant) bool {
	return q != nil && (q == other || q.parent.within(other))
}

// share returns what the queue deserves of a resource, and whether it names it.
func (q *tenant) share(name v1.ResourceName) (resource.Quantity, bool) {
	amount, named := q.deserved[name]
	if !named {
		amount, named = q.guarantee[name]
	}
	if ceiling, limited := q.ceiling[name]; limited && above(amount, ceiling) {
		amount = ceiling
	}
	return amount, named
}

func above(a, b resource.Quantity) bool { return a.Cmp(b) > 0 }

// queueTrees spares the rules from parsing one text for each bind and settle.
var queueTrees = lru.New(256)

func readQueueTree(text string) *queueTree {
	if tree, ok := queueTrees.Get(text); ok {
		return tree.(*queueTree)
	}
	tree := &queueTree{}
	if err := tree.read(text); err != nil {
		tree = &queueTree{flaw: err}
	}
	queueTrees.Add(text, tree)
	return tree
}

func (t *queueTree) read(text string) error {
	var file struct {
		Queues []struct {
			Name, Parent                    string
			Capability, Deserved, Guarantee map[string]string
		}
	}
	if len(text) > 64<<10 {
		return errors.New("it is too long")
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !errors.Is(decoder.Decode(&yaml.Node{}), io.EOF) || len(file.Queues) > 256 {
		return errors.New("it has too many documents or queues")
	}
	for _, entry := range file.Queues {
		q := &tenant{name: entry.Name, leaf: true}
		if q.name == "" || t.find(q.name) != nil {
			return fmt.Errorf("the name %q is empty or repeated", q.name)
		}
		if !readAmounts(entry.Capability, &q.capability) || !readAmounts(entry.Deserved, &q.deserved) || !readAmounts(entry.Guarantee, &q.guarantee) {
			return fmt.Errorf("queue %s has a bad quantity", q.name)
		}
		t.queues = append(t.queues, q)
	}
	for i, q := range t.queues {
		if parent := file.Queues[i].Parent; parent != "" {
			found := t.find(parent)
			if found == nil || found.within(q) {
				return fmt.Errorf("the parent of queue %s is missing or lies beneath it", q.name)
			}
			q.parent, found.leaf = found, false
		}
	}
	for _, q := range t.queues {
		if err := t.check(q); err != nil {
			return fmt.Errorf("queue %s %w", q.name, err)
		}
	}
	return nil
}

var (
	// Parsing a quantity with a long exponent does not end in any useful time.
	longExponent  = regexp.MustCompile(`[eE].{4}`)
	largestAmount = resource.MustParse("1e27")
)

func readAmounts(texts map[string]string, list *v1.ResourceList) bool {
	*list = v1.ResourceList{}
	for name, text := range texts {
		if len(texts) > 32 || len(text) > 40 || longExponent.MatchString(text) {
			return false
		}
		amount, err := resource.ParseQuantity(text)
		if err != nil || amount.Sign() < 0 || above(amount, largestAmount) {
			return false
		}
		amount.RoundUp(resource.Milli)
		(*list)[v1.ResourceName(name)] = amount
	}
	return true
}

func (t *queueTree) check(q *tenant) error {
	if passes(q.guarantee, q.deserved) || passes(q.deserved, q.capability) || passes(q.guarantee, q.capability) {
		return errors.New("breaks guarantee <= deserved <= capability")
	}
	for ancestor := q.parent; ancestor != nil; ancestor = ancestor.parent {
		if passes(q.capability, ancestor.capability) {
			return errors.New("has a capability above an ancestor's")
		}
	}
	if passes(t.guaranteesUnder(q, nil), t.ceilingOf(q)) {
		return errors.New("guarantees its children more than it has")
	}
	return nil
}

// passes reports whether any amount is above a limit that is set for it.
func passes(amounts, limits v1.ResourceList) bool {
	for name, limit := range limits {
		if above(amounts[name], limit) {
			return true
		}
	}
	return false
}

func (t *queueTree) guaranteesUnder(parent, except *tenant) v1.ResourceList {
	total := v1.ResourceList{}
	for _, q := range t.queues {
		if q.parent == parent && q != except {
			judge.AddTo(total, q.guarantee)
		}
	}
	return total
}

func (t *queueTree) ceilingOf(q *tenant) v1.ResourceList {
	if q.ceiling != nil {
		return q.ceiling
	}
	q.ceiling = q.capability.DeepCopy()
	if q.parent != nil {
		withheld := t.guaranteesUnder(q.parent, q)
		for name, room := range t.ceilingOf(q.parent).DeepCopy() {
			room.Sub(withheld[name])
			if own, limited := q.ceiling[name]; !limited || above(own, room) {
				q.ceiling[name] = room
			}
		}
	}
	return q.ceiling
}
