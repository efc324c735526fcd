package cluster

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

type faults struct {
	failures []failure
	lags     []lag
	// fired says, for each failure and lag in the order of their steps, whether it has met a
	// call or an event.
	fired []bool
	// broken holds an entry for each watch that has not come back yet.
	broken []*outage
	// retriesUntil is when clients will have retried the last failed call.
	retriesUntil time.Time
}

// failure and lag are armed faults. Their number indexes faults.fired.
type failure struct {
	scenario.Fail
	number int
}

type lag struct {
	resource string
	until    time.Time
	number   int
}

func (f *faults) newNumber() int {
	f.fired = append(f.fired, false)
	return len(f.fired) - 1
}

// FaultsFired says, for each fail and lag step that was applied, whether it met a call or an event.
func (c *Cluster) FaultsFired() []bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.faults.fired)
}

// retryTime covers client-go's default backoff between tries of a call.
const retryTime = 2 * time.Second

// outage is a watch that was broken or refused.
type outage struct {
	client *Client
	table  *table
	// until is when the informer's new list is answered.
	until time.Time
	// missed is the first revision that the informer did not see.
	missed int
	// refused says that a watch call failed. The informer may then watch again with no list.
	refused bool
}

// EndFaults disarms the failures that have not happened yet. Lags and broken
// watches run out by themselves.
func (c *Cluster) EndFaults() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.faults.failures = nil
}

// takeFailure returns the error that a call must fail with, if any.
func (f *faults) takeFailure(call string, resource schema.GroupResource, name string) (after bool, err error) {
	i := -1
	for j := range f.failures {
		switch fail := &f.failures[j]; {
		case fail.Call != call:
		case fail.Skip > 0:
			fail.Skip--
		case i < 0:
			i = j
		}
	}
	if i < 0 {
		return false, nil
	}
	fail := f.failures[i]
	f.fired[fail.number] = true
	if f.failures[i].Count--; fail.Count <= 1 {
		f.failures = slices.Delete(f.failures, i, i+1)
	}
	f.retriesUntil = time.Now().Add(retryTime)
	code := cmp.Or(fail.Code, http.StatusInternalServerError)
	return fail.After, apierrors.NewGenericServerResponse(code, "patch", resource, name, "injected failure", 0, false)
}

// holdBack returns how much longer an event of the resource must wait.
func (f *faults) holdBack(resource string) (longest time.Duration) {
	f.lags = slices.DeleteFunc(f.lags, func(l lag) bool { return time.Until(l.until) <= 0 })
	for _, l := range f.lags {
		if l.resource == resource {
			f.fired[l.number], longest = true, max(longest, time.Until(l.until))
		}
	}
	return longest
}

// An informer waits before it lists again: for this long at first, twice as long
// each time up to the cap, and then up to double that at random.
const (
	firstRelistBackoff = 800 * time.Millisecond
	lastRelistBackoff  = 30 * time.Second
)

func (c *Cluster) breakWatches(resource string, d time.Duration) error {
	err := errors.New("nothing watches " + resource)
	for _, t := range c.tables {
		if t.resource.Resource != resource {
			continue
		}
		for _, w := range t.watchers {
			if w.ended || w.client.revoked || w.client.actor != history.ByScheduler {
				continue
			}
			c.faults.broken = append(c.faults.broken, &outage{client: w.client, table: t, until: w.client.backOff(t, d), missed: w.seen + 1})
			t.compacted = c.revision()
			w.expire()
			err = nil
		}
	}
	return err
}

// backOff returns when the informer's next list is answered: once the longest possible
// backoff is over, so that its jitter cannot change the run.
func (cl *Client) backOff(t *table, atLeast time.Duration) time.Time {
	backoff := cmp.Or(cl.relistBackoff[t], firstRelistBackoff)
	cl.relistBackoff = withKey(cl.relistBackoff, t, min(2*backoff, lastRelistBackoff))
	return time.Now().Add(max(atLeast, 2*backoff) + time.Millisecond)
}

// watchAnswered begins an outage if the call was made to fail, and otherwise ends one
// that began so.
func (c *Cluster) watchAnswered(client *Client, r request, failed bool) {
	t := c.table(r.resource)
	i := slices.IndexFunc(c.faults.broken, func(o *outage) bool { return o.client == client && o.table == t && o.refused })
	switch {
	case failed && i < 0:
		c.faults.broken = append(c.faults.broken, &outage{client: client, table: t, until: client.backOff(t, 0), missed: r.seen + 1, refused: true})
	case failed:
		c.faults.broken[i].until = client.backOff(t, 0)
	case i >= 0:
		c.faults.broken = slices.Delete(c.faults.broken, i, i+1)
	}
}

func (f *faults) outageOf(client *Client, t *table) int {
	return slices.IndexFunc(f.broken, func(o *outage) bool { return o.client == client && o.table == t })
}

// relisted ends an outage.
func (c *Cluster) relisted(i int) {
	o := c.faults.broken[i]
	c.relists = append(c.relists, history.Relist{Moment: c.moment(), Resource: o.table.resource.Resource, Missed: o.missed})
	c.faults.broken = slices.Delete(c.faults.broken, i, i+1)
}
