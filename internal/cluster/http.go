package cluster

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// reply is an HTTP response. Only a watch's body can block.
type reply struct {
	code        int
	contentType string
	body        io.ReadCloser
}

func replyWith(code int, contentType string, body []byte) reply {
	return reply{code, contentType, io.NopCloser(bytes.NewReader(body))}
}

// Config returns a configuration whose clients reach the API in memory. A request
// runs on its caller's goroutine, and a watch on its reader's.
func (cl *Client) Config() *rest.Config {
	// The name is reserved, so a client that drops the transport reaches nothing.
	return &rest.Config{Host: "http://cluster.invalid", Transport: transport{cl}, QPS: -1}
}

type transport struct{ client *Client }

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Body != nil {
		defer func() { _ = request.Body.Close() }()
	}
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	r, err := t.client.answer(request.Context(), request)
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	} else if err != nil {
		r = refusal(err)
	}
	return &http.Response{
		StatusCode: r.code, Status: strconv.Itoa(r.code) + " " + http.StatusText(r.code), Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: http.Header{"Content-Type": {r.contentType}}, Body: r.body, ContentLength: -1, Request: request,
	}, nil
}

// Handler serves the Kubernetes API for this connection, in real time.
func (cl *Client) Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		ctx := request.Context()
		// Config's watches have no deadline: informers pick theirs at random.
		if seconds, _ := strconv.ParseInt(request.URL.Query().Get("timeoutSeconds"), 10, 32); seconds > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
			defer cancel()
		}
		r, err := cl.answer(ctx, request)
		if errors.Is(err, context.Canceled) {
			err = apierrors.NewServiceUnavailable("this connection has ended")
		}
		if err != nil {
			r = refusal(err)
		}
		defer func() { _ = r.body.Close() }()
		w.Header().Set("Content-Type", r.contentType)
		w.WriteHeader(r.code)
		var to io.Writer = w
		if _, streams := r.body.(*stream); streams {
			to = flushing{w}
			_, _ = to.Write(nil) // The client waits for the header.
		}
		_, _ = io.Copy(to, r.body) // An error means that the client has gone.
	})
}

type flushing struct{ http.ResponseWriter }

func (f flushing) Write(data []byte) (int, error) {
	n, err := f.ResponseWriter.Write(data)
	if err == nil {
		err = http.NewResponseController(f.ResponseWriter).Flush()
	}
	return n, err
}

// refusal is always JSON, which every client reads.
func refusal(err error) reply {
	var known apierrors.APIStatus
	if !errors.As(err, &known) {
		known = apierrors.NewInternalError(err)
	}
	status := known.Status()
	status.TypeMeta = statusType
	return jsonReply(int(status.Code), &status)
}

var statusType = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}

func (cl *Client) answer(ctx context.Context, request *http.Request) (reply, error) {
	r, err := cl.route(ctx, request)
	return r, cl.cluster.noteIfUnserved(request.Method+" "+request.URL.Path, err)
}
