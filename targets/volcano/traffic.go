package volcano

import (
	"context"
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync/atomic"
)

// traffic is Volcano's transport. It tells when the next session may find something new.
type traffic struct {
	ctx  context.Context
	next http.RoundTripper
	// news holds a token if anything has come from the API since it was last emptied.
	news chan struct{}
	// writes counts the requests that asked for a change.
	writes atomic.Int64
}

func newTraffic(ctx context.Context, next http.RoundTripper) *traffic {
	return &traffic{ctx: ctx, next: next, news: make(chan struct{}, 1)}
}

func (t *traffic) note() {
	select {
	case t.news <- struct{}{}:
	default:
	}
}

func (t *traffic) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.ctx.Err() != nil && strings.HasSuffix(request.URL.Path, "/events") {
		runtime.Goexit() // See stopLeftovers.
	}
	if request.Method != http.MethodGet {
		t.writes.Add(1)
	}
	response, err := t.next.RoundTrip(request)
	if t.note(); err == nil {
		response.Body = notingBody{response.Body, t}
	}
	return response, err
}

// notingBody notes each event of a watch.
type notingBody struct {
	io.ReadCloser
	traffic *traffic
}

func (b notingBody) Read(into []byte) (int, error) {
	defer b.traffic.note()
	return b.ReadCloser.Read(into)
}
