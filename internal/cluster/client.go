package cluster

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/run/lane"
)

// Client is one process's connection to the cluster. Every front passes its
// requests through call, which applies pauses and faults and keeps the record.
type Client struct {
	cluster *Cluster
	actor   history.Actor
	process int

	// The cluster's lock guards the rest.
	revoked       bool
	relistBackoff map[*table]time.Duration
}

// Connect returns the connection for a new scheduler process.
func (c *Cluster) Connect() *Client {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.processes++
	return &Client{cluster: c, actor: history.ByScheduler, process: c.processes - 1}
}

// ConnectAs returns a connection for a step or a controller. Its calls meet no fault or pause, and are not recorded.
func (c *Cluster) ConnectAs(actor history.Actor) *Client { return &Client{cluster: c, actor: actor} }

// Revoke makes every call fail from now on, those that are paused too: the
// process has died.
func (cl *Client) Revoke() {
	c := cl.cluster
	c.mu.Lock()
	defer c.mu.Unlock()
	cl.revoked = true
	c.faults.broken = slices.DeleteFunc(c.faults.broken, func(o *outage) bool { return o.client == cl })
}

func (cl *Client) call(r request, do func(*table) (runtime.Object, error)) (runtime.Object, error) {
	c := cl.cluster
	if err := r.abandoned(); err != nil {
		return nil, err
	}
	if cl.actor != history.ByScheduler {
		c.mu.Lock()
		defer c.mu.Unlock()
		return do(c.table(r.resource))
	}
	resource := r.resource.Resource
	if r.subresource != "" {
		resource += "/" + r.subresource
	}
	name, object := r.verb+" "+resource, r.key.String()
	if r.verb == "list" {
		cl.awaitRelist(r)
	}
	c.pause("before "+name, object)
	result, recorded, err := cl.carryOut(r, resource, do)
	c.pause("after "+name, object)
	if late := r.abandoned(); late != nil && err == nil && recorded >= 0 {
		// The call took effect, but its caller stopped waiting for the reply.
		c.mu.Lock()
		defer c.mu.Unlock()
		c.calls[recorded].Failed = !cl.revoked
		return nil, late
	}
	return result, err
}

// carryOut also returns the call's place in the record, or -1.
func (cl *Client) carryOut(r request, resource string, do func(*table) (runtime.Object, error)) (result runtime.Object, recorded int, err error) {
	c := cl.cluster
	err = r.abandoned()
	c.mu.Lock()
	defer c.mu.Unlock()
	if cl.revoked {
		return nil, -1, context.Canceled
	}
	record := history.Call{Moment: c.moment(), Process: cl.process, Verb: r.verb, Resource: resource, Namespace: r.key.namespace, Name: r.key.name}
	reads, after := r.verb == "list" || r.verb == "watch", false
	if err == nil {
		if after, err = c.faults.takeFailure(r.verb+" "+resource, r.resource, r.key.name); r.verb == "watch" {
			c.watchAnswered(cl, r, err != nil)
		}
	}
	if err == nil {
		result, err = do(c.table(r.resource))
	} else if after && !reads {
		_, _ = do(c.table(r.resource)) // The reply is lost.
	}
	if recorded = -1; !reads {
		record.Writes, record.Failed = c.revision()-record.Revision, err != nil
		recorded, c.calls = len(c.calls), append(c.calls, record)
	}
	if err != nil {
		return nil, recorded, err
	}
	return result, recorded, nil
}

// awaitRelist holds the list that follows a broken watch until the outage is over.
func (cl *Client) awaitRelist(r request) {
	c := cl.cluster
	c.mu.Lock()
	i := c.faults.outageOf(cl, c.table(r.resource))
	if i < 0 {
		c.mu.Unlock()
		return
	}
	until := c.faults.broken[i].until
	c.busy++
	c.mu.Unlock()
	time.Sleep(time.Until(until))
	lane.Wait(watchLane(r.resource.Resource))
	c.mu.Lock()
	c.busy--
	c.mu.Unlock()
}

// Remote is target.Env.Remote.
func (cl *Client) Remote(ctx context.Context, name string, do func() error) error {
	c, r := cl.cluster, request{ctx: ctx, verb: "create"}
	c.pause("before create "+name, "")
	c.mu.Lock()
	after, err := c.faults.takeFailure("create "+name, schema.GroupResource{Resource: name}, "")
	record, revoked := history.Call{Moment: c.moment(), Process: cl.process, Verb: r.verb, Resource: name, Failed: true}, cl.revoked
	if err != nil {
		c.calls = append(c.calls, record)
	}
	c.mu.Unlock()
	if revoked {
		return context.Canceled
	} else if err == nil || after {
		err = cmp.Or(err, do())
	}
	c.pause("after create "+name, "")
	return cmp.Or(err, r.abandoned())
}
