package e2e

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/harness/scenario"
)

type watch struct {
	server         *server
	resource, path string
	response       *http.Response
	lines          *json.Decoder
}

func (s *server) openWatch(resource, url string) answer {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	path, query, _ := strings.Cut(url, "?")
	response := s.start(ctx, "GET", path+"?watch=true&"+query, "", nil)
	if response.StatusCode != http.StatusOK {
		return s.finish(response)
	}
	return answer{code: http.StatusOK, watch: &watch{s, resource, url, response, json.NewDecoder(response.Body)}}
}

func (s *server) versionNow(resource string) string {
	return metadataOf(s.must("GET", resource, ""))["resourceVersion"].(string)
}

func (s *server) watchFrom(resource, version string) *watch {
	a := s.send(request{verb: "WATCH", path: resource + "?resourceVersion=" + version})
	if a.watch == nil {
		s.t.Fatalf("cannot watch %s: %s", resource, a)
	}
	return a.watch
}

func (s *server) watchFromNow(resource string) *watch {
	return s.watchFrom(resource, s.versionNow(resource))
}

// next returns nil once the server has ended the watch cleanly.
func (w *watch) next() document {
	var event metav1.WatchEvent
	var size uint32
	var err error
	contentType := w.response.Header.Get("Content-Type")
	if !strings.HasPrefix(contentType, runtime.ContentTypeProtobuf) {
		err = w.lines.Decode(&event)
	} else if err = binary.Read(w.response.Body, binary.BigEndian, &size); err == nil {
		frame := make([]byte, size)
		_, err = io.ReadFull(w.response.Body, frame)
		check(w.server.t, err)
		err = event.Unmarshal(frame)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	check(w.server.t, err)
	return document{"type": event.Type, "object": w.server.decode(contentType, event.Object.Raw)}
}

// lastBodies pass the table's selectors, and depend on no other object.
var lastBodies = map[string]string{"pods": "{metadata: {labels: {app: a}}, spec: {$app}}", "priorityclasses": "{value: 0}"}

// createLast reports false if it knows no object of the resource.
func (s *server) createLast(resource string) bool {
	body := cmp.Or(lastBodies[resource], s.samples[resource])
	if body != "" {
		s.must("POST", resource+"/last", body)
	}
	return body != ""
}

// untilLast leaves out the bookmarks that a real server sends now and then.
func (w *watch) untilLast() (events []any) {
	for {
		event := w.next()
		if event == nil || event["type"] == "ERROR" {
			w.server.t.Fatalf("the watch of %s ended with %v, after %v", w.path, event, events)
		}
		metadata := metadataOf(event["object"].(document))
		name, _ := metadata["name"].(string)
		if !strings.HasPrefix(name, marker) && (event["type"] != "BOOKMARK" || metadata["annotations"] != nil) {
			events = append(events, event)
		}
		if name == "last" {
			return events
		}
	}
}

// expiredWatch wants an error event and then the end. A real server keeps no history from
// before it first served a kind, and ours none from before a break.
func (s *suite) expiredWatch(t *testing.T) {
	p := s.pair(t, runtime.ContentTypeJSON)
	p.ours.watchFromNow("teams")
	check(t, p.cluster.Apply(scenario.Step{Break: &scenario.Outage{Resource: "teams"}}))
	want := document{"type": "ERROR", "object": document{"status": "Failure", "code": int64(http.StatusGone), "reason": "Expired"}}
	for _, side := range p.sides() {
		w := side.watchFrom("teams", "1")
		if event := side.normal(w.next()); !reflect.DeepEqual(event, want) || w.next() != nil {
			t.Errorf("%s sent %v, want only %v", side.host, event, want)
		}
	}
}

// stalledWatch writes far more than a connection buffers while nobody reads. A server may end
// the watch, but only cleanly, and a reader that resumes must miss nothing.
func (s *suite) stalledWatch(t *testing.T) {
	const writes = 50
	padding := strings.Repeat("x", 200_000)
	for _, side := range s.pair(t, runtime.ContentTypeProtobuf).sides() {
		version := side.versionNow("configmaps")
		w := side.watchFrom("configmaps", version)
		var want, got []string
		side.must("POST", "configmaps/big", "{data: {padding: "+padding+"}}")
		for i := range writes {
			want = append(want, metadataOf(side.must("MERGE", "configmaps/big", fmt.Sprintf(`{data: {count: "%d"}}`, i)))["resourceVersion"].(string))
		}
		for version != want[writes-1] {
			event := w.next()
			if event == nil {
				t.Logf("%s ended the watch after %d events", side.host, len(got))
				w = side.watchFrom("configmaps", version)
				continue
			}
			if version, _ = metadataOf(event["object"].(document))["resourceVersion"].(string); version == "" {
				t.Fatalf("%s sent %v", side.host, event)
			}
			got = append(got, version)
		}
		if !slices.Equal(got[1:], want) {
			t.Errorf("%s sent the versions %v, want %v after the first", side.host, got, want)
		}
	}
}
