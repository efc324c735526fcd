package volcano

import (
	"context"
	"io"
	"net/http"
	"regexp"
	"runtime"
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
	t.endSender(request)
	if request.Method != http.MethodGet {
		t.writes.Add(1)
	}
	response, err := t.next.RoundTrip(request)
	if t.note(); err != nil {
		// It would sleep before a retry.
		t.endSender(request)
		return nil, err
	}
	response.Body = notingBody{response.Body, t}
	return response, nil
}

var eventPath = regexp.MustCompile(`^/api/v1/namespaces/[^/]+/events(/|$)`)

// endSender ends the goroutine that sends events, once Volcano has been stopped. See stopLeftovers.
func (t *traffic) endSender(request *http.Request) {
	if t.ctx.Err() != nil && eventPath.MatchString(request.URL.Path) {
		runtime.Goexit()
	}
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
