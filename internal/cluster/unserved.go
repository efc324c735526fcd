package cluster

import (
	"errors"
	"maps"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// unservedError refuses a request that a real server may well have served.
type unservedError struct {
	*apierrors.StatusError
	lack string
}

// unserved takes what the simulation lacks, such as "server-side apply".
func unserved(code int32, reason metav1.StatusReason, lack string) error {
	status := metav1.Status{Status: metav1.StatusFailure, Code: code, Reason: reason, Message: "the simulated cluster has no " + lack}
	return unservedError{&apierrors.StatusError{ErrStatus: status}, lack}
}

// noteIfUnserved returns the error in the type that clients know.
func (c *Cluster) noteIfUnserved(request string, err error) error {
	if refused := (unservedError{}); errors.As(err, &refused) {
		c.noteUnserved(request, refused.lack)
		return &apierrors.StatusError{ErrStatus: refused.ErrStatus}
	}
	return err
}

// maxUnserved bounds the names, since a path may hold an object's.
const maxUnserved = 100

func (c *Cluster) noteUnserved(request, lack string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	name := request + " (no " + lack + ")"
	if c.unserved[name] == 0 && len(c.unserved) >= maxUnserved {
		name = "other requests"
	}
	c.unserved = withKey(c.unserved, name, c.unserved[name]+1)
}

// Unserved counts the requests that the simulation lacks the means for. Each name says
// what was asked, and what is lacking.
func (c *Cluster) Unserved() map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.unserved)
}
