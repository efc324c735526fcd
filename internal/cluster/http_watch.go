package cluster

import (
	"context"
	"io"
	"net/http"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"
)

// stream is the body of a watch. It encodes an event when its reader asks for one.
type stream struct {
	ctx      context.Context
	encoding encoding
	watcher  watch.Interface
	// initial holds what is left of a watch-list's snapshot, and unread of an event.
	initial []watch.Event
	unread  []byte
}

func (cl *Client) openStream(ctx context.Context, x exchange, options metav1.ListOptions) (reply, error) {
	s := &stream{ctx: ctx, encoding: x.encoding}
	var err error
	switch {
	case !ptr.Deref(options.SendInitialEvents, false):
		s.watcher, err = cl.watch(x.request, options)
	case x.kind.Kind == "":
		// The closing bookmark needs a kind. An informer falls back to a list.
		err = apierrors.NewBadRequest("list this resource, and then watch it")
	default:
		err = cl.watchList(x, s, options.AllowWatchBookmarks)
	}
	contentType := x.encoding.contentType()
	if x.encoding.protobuf {
		contentType += ";stream=watch"
	}
	return reply{http.StatusOK, contentType, s}, err
}

// watchList takes a snapshot and watches from there. To faults and pauses it is a list.
func (cl *Client) watchList(x exchange, s *stream, bookmarks bool) error {
	c := cl.cluster
	_, err := cl.call(x.request, func(t *table) (_ runtime.Object, err error) {
		for _, object := range cl.snapshot(t, x.request) {
			s.initial = append(s.initial, watch.Event{Type: watch.Added, Object: object})
		}
		version := strconv.Itoa(c.revision())
		if bookmarks {
			end := x.endpoint.empty()
			end.SetResourceVersion(version)
			end.SetAnnotations(map[string]string{metav1.InitialEventsAnnotationKey: "true"})
			s.initial = append(s.initial, watch.Event{Type: watch.Bookmark, Object: end})
		}
		s.watcher, err = c.watch(cl, t, x.selection, metav1.ListOptions{ResourceVersion: version}, x.form)
		return nil, err
	})
	return err
}

func (s *stream) Read(into []byte) (int, error) {
	if len(s.unread) == 0 {
		event, err := s.next()
		if err == nil {
			s.unread, err = s.encoding.frame(event)
		}
		if err != nil {
			s.watcher.Stop()
			return 0, err
		}
	}
	n := copy(into, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) next() (event watch.Event, err error) {
	if len(s.initial) > 0 {
		event, s.initial = s.initial[0], s.initial[1:]
		return event, nil
	}
	select {
	case event, open := <-s.watcher.ResultChan():
		if open {
			return event, nil
		}
	case <-s.ctx.Done():
	}
	return event, io.EOF
}

// Close may be called during a Read, and ends it.
func (s *stream) Close() error {
	s.watcher.Stop()
	return nil
}
