package cluster

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

type faults struct {
	failures []scenario.Fail
	lagUntil map[string]time.Time
	// broken holds an entry for each watch that has not come back yet.
	broken []*outage
	// retriesUntil is when clients will have retried the last failed call.
	retriesUntil time.Time
}

// retryTime covers client-go's default backoff between tries of a call.
const retryTime = 2 * time.Second

// outage is a broken watch.
type outage struct {
	client *Client
	table  *table
	// until is when the informer's new list is answered.
	until time.Time
	// missed is the first revision that the informer did not see.
	missed int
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
	i := slices.IndexFunc(f.failures, func(fail scenario.Fail) bool { return fail.Call == call })
	if i < 0 {
		return false, nil
	}
	fail := f.failures[i]
	if f.failures[i].Count--; fail.Count <= 1 {
		f.failures = slices.Delete(f.failures, i, i+1)
	}
	f.retriesUntil = time.Now().Add(retryTime)
	code := cmp.Or(fail.Code, http.StatusInternalServerError)
	return fail.After, apierrors.NewGenericServerResponse(code, "patch", resource, name, "injected failure", 0, false)
}

func (f *faults) lag(resource string, d time.Duration) {
	if until := time.Now().Add(d); until.After(f.lagUntil[resource]) {
		f.lagUntil = withKey(f.lagUntil, resource, until)
	}
}

// An informer waits before it lists again: for this long at first, twice as long
// each time up to the cap, and then up to double that at random.
const (
	firstRelistBackoff = 800 * time.Millisecond
	lastRelistBackoff  = 30 * time.Second
)

func (c *Cluster) breakWatches(resource string, d time.Duration) {
	for _, t := range c.tables {
		if t.resource.Resource != resource {
			continue
		}
		for _, w := range t.watchers {
			if w.ended || w.client.revoked {
				continue
			}
			// Answer the list only once the longest possible backoff is over, so
			// that the informer's jitter cannot change the run.
			backoff := cmp.Or(w.client.relistBackoff[t], firstRelistBackoff)
			w.client.relistBackoff = withKey(w.client.relistBackoff, t, min(2*backoff, lastRelistBackoff))
			until := time.Now().Add(max(d, 2*backoff) + time.Millisecond)
			c.faults.broken = append(c.faults.broken, &outage{client: w.client, table: t, until: until, missed: w.seen + 1})
			t.compacted = c.revision()
			w.expire()
		}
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
