package cluster

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	listvalidation "k8s.io/apimachinery/pkg/apis/meta/internalversion/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// maxBody is a real server's limit.
const maxBody = 3 << 20

var (
	errNoSuchPath   = unserved(http.StatusNotFound, metav1.StatusReasonNotFound, "such resource")
	errNoSuchMethod = unserved(http.StatusMethodNotAllowed, metav1.StatusReasonMethodNotAllowed, "such verb")
	errNoApply      = unserved(http.StatusUnsupportedMediaType, metav1.StatusReasonUnsupportedMediaType, "server-side apply")
	errNoDryRun     = unserved(http.StatusBadRequest, metav1.StatusReasonBadRequest, "dry runs")
)

// exchange is an HTTP request for a resource.
type exchange struct {
	request
	endpoint endpoint
	http     *http.Request
	encoding encoding
}

func (cl *Client) route(ctx context.Context, httpRequest *http.Request) (reply, error) {
	api, parts := cl.cluster.api, strings.Split(strings.Trim(httpRequest.URL.Path, "/"), "/")
	var version schema.GroupVersion
	switch {
	case len(parts) > 2 && parts[0] == "api":
		version, parts = schema.GroupVersion{Version: parts[1]}, parts[2:]
	case len(parts) > 3 && parts[0] == "apis" && parts[1] != "":
		version, parts = schema.GroupVersion{Group: parts[1], Version: parts[2]}, parts[3:]
	case httpRequest.Method == http.MethodGet:
		return api.discover(parts)
	default:
		return reply{}, errNoSuchPath
	}
	x := exchange{request: request{ctx: ctx, form: encoded}, http: httpRequest}
	if len(parts) > 2 && parts[0] == "namespaces" && parts[2] != "status" {
		x.key.namespace, parts = parts[1], parts[2:]
	}
	var found bool
	x.endpoint, found = api.endpoint(version, parts[0])
	x.resource, x.kind = x.endpoint.resource, x.endpoint.kind
	if len(parts) > 1 {
		x.key.name, x.subresource = parts[1], strings.Join(parts[2:], "/")
	}
	if !found || x.key.namespace != "" && !x.endpoint.namespaced || x.subresource != "" && !slices.Contains(x.endpoint.subresources, x.subresource) {
		return reply{}, errNoSuchPath
	}
	x.encoding = negotiate(httpRequest.Header.Get("Accept"), x.endpoint)
	if httpRequest.Method == http.MethodGet && x.key.name == "" {
		return cl.read(ctx, x)
	}
	if x.endpoint.unmodelled || x.endpoint.namespaced && x.key.namespace == "" {
		return reply{}, errNoSuchPath
	}
	if err := x.parse(); err != nil {
		return reply{}, err
	}
	if x.verb == "delete" && x.key.name == "" {
		return cl.deleteCollection(x)
	}
	result, err := cl.serve(x.request)
	if err != nil {
		return reply{}, err
	}
	code := http.StatusOK
	if x.verb == "create" {
		code = http.StatusCreated
	}
	if x.verb == "create" && x.subresource != "" {
		result = &metav1.Status{Status: metav1.StatusSuccess, Code: http.StatusCreated}
	}
	return x.encoding.reply(code, result)
}

// parse reads the verb and the body.
func (x *exchange) parse() error {
	var body []byte
	if x.http.Body != nil {
		var err error
		if body, err = io.ReadAll(io.LimitReader(x.http.Body, maxBody+1)); err != nil {
			return apierrors.NewBadRequest("the body cannot be read: " + err.Error())
		} else if len(body) > maxBody {
			return apierrors.NewRequestEntityTooLargeError("the body is larger than 3 MiB")
		}
	}
	contentType, _, _ := strings.Cut(x.http.Header.Get("Content-Type"), ";")
	named, acts := x.key.name != "", x.subresource == "binding" || x.subresource == "eviction"
	var err error
	switch method := x.http.Method; {
	case method == http.MethodGet && !acts:
		x.verb = "get"
	case method == http.MethodPost && named == acts:
		x.verb, err = "create", x.parseObject(contentType, body)
	case method == http.MethodPut && named && !acts:
		x.verb, err = "update", x.parseObject(contentType, body)
	case method == http.MethodPatch && named && !acts:
		x.verb, x.patchType, x.patch = "patch", types.PatchType(contentType), body
		if strings.HasPrefix(contentType, "application/apply-patch") {
			err = errNoApply
		}
	case method == http.MethodDelete && x.subresource == "":
		if x.verb = "delete"; len(body) > 0 {
			err = decode(contentType, body, &x.deletion)
		} else {
			err = x.parseQuery(&x.deletion)
		}
	default:
		err = errNoSuchMethod
	}
	if err == nil && (x.http.URL.Query().Has("dryRun") || len(x.deletion.DryRun) > 0) {
		return errNoDryRun
	}
	return err
}

func (x *exchange) parseObject(contentType string, body []byte) error {
	object, kind, name := x.endpoint.empty(), x.kind.Kind, x.key.name
	switch x.subresource {
	case "binding":
		object, kind = &v1.Binding{}, "Binding"
	case "eviction":
		object, kind = &policyv1.Eviction{}, "Eviction"
	}
	if err := decode(contentType, body, object); err != nil {
		return err
	}
	if stated := object.GetObjectKind().GroupVersionKind(); stated.Kind != "" && stated.Kind != kind || x.endpoint.custom != nil && stated != x.kind {
		return apierrors.NewBadRequest("the body is not a " + kind + " of this version")
	}
	if name != "" && object.GetName() != name {
		return apierrors.NewBadRequest("the name of the object differs from that of the request")
	}
	return x.setObject(object)
}

func (x *exchange) parseQuery(into runtime.Object) (err error) {
	query := x.http.URL.Query()
	switch into := into.(type) {
	case *metav1.ListOptions:
		err = metav1.Convert_url_Values_To_v1_ListOptions(&query, into, nil)
	case *metav1.DeleteOptions:
		err = metav1.Convert_url_Values_To_v1_DeleteOptions(&query, into, nil)
	}
	if err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	return nil
}

// parseSelection makes the exchange a list.
func (x *exchange) parseSelection() (options metav1.ListOptions, err error) {
	if err = x.parseQuery(&options); err != nil {
		return options, err
	}
	if faults := listvalidation.ValidateListOptions(&internalversion.ListOptions{
		Watch: options.Watch, SendInitialEvents: options.SendInitialEvents, ResourceVersion: options.ResourceVersion, ResourceVersionMatch: options.ResourceVersionMatch,
	}, true); len(faults) > 0 {
		return options, apierrors.NewInvalid(schema.GroupKind{Group: metav1.GroupName, Kind: "ListOptions"}, "", faults)
	}
	if x.selection, err = selectionOf(x.key.namespace, options); err != nil {
		return options, err
	}
	if err := x.selection.check(x.resource); err != nil {
		return options, err
	}
	if x.verb = "list"; x.endpoint.custom == nil {
		x.selection.version = x.kind.Version
	}
	return options, nil
}

func (cl *Client) read(ctx context.Context, x exchange) (reply, error) {
	options, err := x.parseSelection()
	if err != nil {
		return reply{}, err
	}
	if x.endpoint.unmodelled && cl.cluster.hides(x.resource, x.kind.Version) {
		cl.cluster.noteUnserved("GET "+x.http.URL.Path, "conversion of the objects of another version")
	}
	if options.Watch {
		return cl.openStream(ctx, x, options)
	}
	list, err := cl.listFor(x)
	if err != nil {
		return reply{}, err
	}
	return x.encoding.reply(http.StatusOK, list)
}

// hides reports whether a list in this version would leave objects out.
func (c *Cluster) hides(resource schema.GroupResource, version string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.table(resource)
	return len(t.selected(selection{version: version})) < len(t.objects)
}

func (cl *Client) listFor(x exchange) (runtime.Object, error) {
	if x.endpoint.goType == nil {
		x.kind = schema.GroupVersionKind{}
	}
	return cl.serve(x.request)
}

// deleteCollection is a list and then a deletion of each item, as on a real server.
func (cl *Client) deleteCollection(x exchange) (reply, error) {
	if _, err := x.parseSelection(); err != nil {
		return reply{}, err
	}
	list, err := cl.listFor(x)
	if err != nil {
		return reply{}, err
	}
	for _, item := range itemsOf(list) {
		if _, err := cl.serve(request{verb: "delete", resource: x.resource, key: keyOf(item), deletion: x.deletion}); err != nil && !apierrors.IsNotFound(err) {
			return reply{}, err
		}
	}
	return x.encoding.reply(http.StatusOK, list)
}
