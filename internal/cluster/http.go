package cluster

import (
	"net/http"

	"k8s.io/client-go/rest"
)

// Handler serves the Kubernetes API for this connection.
func (cl *Client) Handler() http.Handler { return http.NotFoundHandler() }

// Config returns a configuration whose clients reach Handler in memory.
func (cl *Client) Config() *rest.Config { return nil }
