package e2e

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/types"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"
)

// document is a JSON object.
type document = map[string]any

// server is one side of a comparison, and what it has answered so far.
type server struct {
	t         *testing.T
	resources catalogue
	client    *http.Client
	host      string
	encoding  string
	namespace string
	// cachesClasses says that admission learns of a priority class some time after its write.
	cachesClasses bool

	// latest and first hold the metadata of each object, by short path.
	latest, first map[string]document
	// created holds the full path of each object, and samples a body that made one of each resource.
	created map[string]bool
	samples map[string]string
	names   aliases
	since   time.Time
}

func newServer(t *testing.T, resources catalogue, client *http.Client, host, encoding string) *server {
	return &server{
		t: t, resources: resources, client: client, host: host, encoding: encoding, since: time.Now(),
		latest: map[string]document{}, first: map[string]document{}, created: map[string]bool{}, samples: map[string]string{}, names: aliases{},
	}
}

type answer struct {
	code  int
	body  document
	watch *watch
}

func (a answer) String() string {
	text, _ := json.Marshal(a.body) // It was decoded from JSON.
	return fmt.Sprintf("%d %.1500s", a.code, text)
}

func (a answer) ok() bool { return a.code < http.StatusMultipleChoices }

var patchTypes = map[string]types.PatchType{
	"MERGE": types.MergePatchType, "STRATEGIC": types.StrategicMergePatchType, "JSON": types.JSONPatchType, "APPLY": types.ApplyPatchType,
}

func (s *server) must(verb, path, body string) document {
	s.t.Helper()
	a := s.send(request{verb: verb, path: path, body: body})
	if !a.ok() {
		s.t.Fatalf("%s %s %.1500s: %s", verb, path, body, a)
	}
	return a.body
}

func (s *server) send(r request) answer {
	s.t.Helper()
	r.path = strings.ReplaceAll(r.path, "$ns", s.namespace)
	plural, name, subresource := r.parts()
	object := plural + "/" + name
	r.path, r.body = s.expand(r.path, object), s.expand(r.body, object)
	kind, url := s.resources[plural], r.path
	if plural != "" {
		if url = kind.path(s.namespace); r.verb != "POST" || subresource != "" {
			url = path.Join(url, name, subresource)
		}
		if _, query, ok := strings.Cut(r.path, "?"); ok {
			url += "?" + query
		}
	}
	body, err := yaml.YAMLToJSON([]byte(r.body))
	check(s.t, err)
	var a answer
	switch patchType, isPatch := patchTypes[r.verb]; {
	case isPatch:
		a = s.exchange("PATCH", url, string(patchType), body)
	case r.verb == "WATCH":
		return s.openWatch(plural, url)
	case r.verb == "EDIT":
		if a = s.exchange("GET", path.Join(kind.path(s.namespace), name), "", nil); a.ok() {
			body, err = jsonpatch.MergePatch(encodeJSON(s.t, a.body), body)
			check(s.t, err)
			a = s.write("PUT", url, decodeJSON(s.t, body))
		}
	case r.body == "":
		a = s.exchange(r.verb, url, "", nil)
	default:
		a = s.write(r.verb, url, s.complete(r, decodeJSON(s.t, body)))
	}
	if metadata := metadataOf(a.body); metadata["uid"] != nil && !strings.Contains(url, "dryRun") {
		if s.latest[object] = metadata; s.first[object] == nil {
			s.first[object] = metadata
		}
		if a.code == http.StatusCreated && plural != "namespaces" {
			s.created[path.Join(kind.path(s.namespace), metadata["name"].(string))] = true
			s.samples[plural] = cmp.Or(s.samples[plural], r.body)
		}
	}
	if s.cachesClasses && plural == "priorityclasses" && r.verb != "GET" && a.ok() {
		s.awaitClasses()
	}
	return a
}

func (s *server) expand(text, object string) string {
	known := func(metadata document, field, otherwise string) string {
		value, _ := metadata[field].(string)
		return cmp.Or(value, otherwise)
	}
	return os.Expand(text, func(variable string) string {
		switch variable {
		case "ns":
			return s.namespace
		case "app":
			return "containers: [{name: c, image: app}]"
		case "uid":
			return known(s.latest[object], "uid", "none")
		case "version":
			return known(s.latest[object], "resourceVersion", "1")
		case "first":
			return known(s.first[object], "resourceVersion", "1")
		case "oldest":
			return known(s.first["pods/p"], "resourceVersion", "1")
		}
		return "$" + variable
	})
}

// complete adds the kind and the name that a request's path implies.
func (s *server) complete(r request, body document) document {
	plural, name, subresource := r.parts()
	kind := s.resources[plural]
	switch {
	case r.verb == "DELETE":
		kind.kind.Kind = "DeleteOptions"
		return kind.labelled(body)
	case plural == "":
		return body
	case subresource == "binding":
		kind.kind.Kind = "Binding"
	case subresource == "eviction":
		kind.kind.Group, kind.kind.Kind = "policy", "Eviction"
	}
	metadata := document{"name": name}
	maps.Copy(metadata, metadataOf(body))
	body["metadata"] = metadata
	return kind.labelled(body)
}

var protobufCodec = protobuf.NewSerializer(scheme.Scheme, scheme.Scheme)

// write sends a custom resource as JSON in any case.
func (s *server) write(method, url string, body document) answer {
	data := encodeJSON(s.t, body)
	if s.encoding == runtime.ContentTypeProtobuf {
		if typed, _, err := scheme.Codecs.UniversalDeserializer().Decode(data, nil, nil); err == nil {
			data, err = runtime.Encode(protobufCodec, typed)
			check(s.t, err)
			return s.exchange(method, url, s.encoding, data)
		}
	}
	return s.exchange(method, url, runtime.ContentTypeJSON, data)
}

func (s *server) start(ctx context.Context, method, url, contentType string, body []byte) *http.Response {
	request, err := http.NewRequestWithContext(ctx, method, s.host+url, bytes.NewReader(body))
	check(s.t, err)
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Accept", s.encoding+", "+runtime.ContentTypeJSON)
	response, err := s.client.Do(request)
	check(s.t, err)
	if method == "GET" && response.StatusCode == http.StatusTooManyRequests && time.Since(s.since) < patience {
		// A real server fills a custom resource's cache when it is first asked for.
		s.finish(response)
		time.Sleep(100 * time.Millisecond)
		return s.start(ctx, method, url, contentType, body)
	}
	return response
}

func (s *server) exchange(method, url, contentType string, body []byte) answer {
	return s.finish(s.start(context.Background(), method, url, contentType, body))
}

func (s *server) finish(response *http.Response) answer {
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	check(s.t, err)
	a := answer{code: response.StatusCode}
	if contentType := response.Header.Get("Content-Type"); !strings.HasPrefix(contentType, "text/") {
		a.body = s.decode(contentType, data)
	}
	return a
}

func (s *server) decode(contentType string, data []byte) document {
	if strings.HasPrefix(contentType, runtime.ContentTypeProtobuf) {
		typed, kind, err := protobufCodec.Decode(data, nil, nil)
		check(s.t, err)
		typed.GetObjectKind().SetGroupVersionKind(*kind)
		data = encodeJSON(s.t, typed)
	}
	return decodeJSON(s.t, data)
}

// patience only ends a test that waits for what never comes.
const patience = 2 * time.Minute

// marker names the class with which awaitClasses probes, before a number.
const marker = "marker-"

// awaitClasses returns once admission knows a newer class, and so every earlier write.
func (s *server) awaitClasses() {
	classes, name := s.resources["priorityclasses"], fmt.Sprint(marker, time.Now().UnixNano())
	s.write("POST", classes.path(""), classes.labelled(document{"metadata": document{"name": name}}))
	pod := request{verb: "POST", path: "pods/probe?dryRun=All", body: "{spec: {priorityClassName: " + name + ", $app}}"}
	for deadline := time.Now().Add(patience); !s.send(pod).ok(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("admission never learnt of a class: %s", s.send(pod))
		}
	}
	s.exchange("DELETE", path.Join(classes.path(""), name), "", nil)
}

// removeCreated leaves a real server as it was, but for namespaces.
func (s *server) removeCreated() {
	for url := range s.created {
		a := s.exchange("DELETE", url+"?gracePeriodSeconds=0", "", nil)
		if metadataOf(a.body)["finalizers"] != nil {
			a = s.exchange("PATCH", url, string(types.MergePatchType), []byte(`{"metadata":{"finalizers":null}}`))
		}
		if !a.ok() && a.code != http.StatusNotFound {
			s.t.Errorf("cannot remove %s: %s", url, a)
		}
	}
	if s.samples["priorityclasses"] != "" {
		s.awaitClasses()
	}
}

func metadataOf(object document) document {
	metadata, _ := object["metadata"].(document)
	return metadata
}

func encodeJSON(t *testing.T, value any) []byte {
	data, err := json.Marshal(value)
	check(t, err)
	return data
}

func decodeJSON(t *testing.T, data []byte) (result document) {
	t.Helper()
	check(t, kubejson.Unmarshal(data, &result))
	return result
}
