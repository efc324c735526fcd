package cluster

import (
	"encoding/binary"
	"encoding/json"
	"net/http"
	"reflect"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	protobufserializer "k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/schedshake/schedshake/harness/scenario"
)

// envelope wraps and unwraps protobuf messages. It needs no scheme for that.
var envelope = protobufserializer.NewSerializer(nil, nil)

// encoding is the form in which a client wants an endpoint's objects.
type encoding struct {
	endpoint     endpoint
	protobuf     bool
	metadataOnly bool
}

// negotiate takes the first choice that it can meet, and otherwise JSON.
func negotiate(accept string, e endpoint) encoding {
	for choice := range strings.SplitSeq(accept, ",") {
		mediaType, parameters, _ := strings.Cut(strings.TrimSpace(choice), ";")
		result := encoding{e, mediaType == runtime.ContentTypeProtobuf, strings.Contains(parameters, "as=PartialObjectMetadata")}
		if result.metadataOnly || !strings.Contains(parameters, "as=") && (mediaType == runtime.ContentTypeJSON || result.protobuf && e.goType != nil) {
			return result
		}
	}
	return encoding{endpoint: e}
}

func (e encoding) contentType() string {
	if e.protobuf {
		return runtime.ContentTypeProtobuf
	}
	return runtime.ContentTypeJSON
}

func (e endpoint) empty() scenario.Object {
	if e.goType == nil {
		return &unstructured.Unstructured{}
	}
	return reflect.New(e.goType).Interface().(scenario.Object)
}

func decode(contentType string, body []byte, into runtime.Object) (err error) {
	message, typed := into.(interface{ Unmarshal([]byte) error })
	switch loose, _ := into.(*unstructured.Unstructured); {
	case contentType == runtime.ContentTypeProtobuf && typed:
		var wrapped runtime.Unknown
		if _, _, err = envelope.Decode(body, nil, &wrapped); err == nil {
			err = message.Unmarshal(wrapped.Raw)
			into.GetObjectKind().SetGroupVersionKind(wrapped.GroupVersionKind())
		}
	case contentType != runtime.ContentTypeJSON && contentType != "":
		return unserved(http.StatusUnsupportedMediaType, metav1.StatusReasonUnsupportedMediaType, "decoder for this body as "+contentType)
	case loose != nil:
		if err = kubejson.Unmarshal(body, &loose.Object); err == nil {
			_, err = metadataOf(loose)
		}
	default:
		err = kubejson.Unmarshal(body, into)
	}
	if err != nil {
		return apierrors.NewBadRequest("the body cannot be decoded: " + err.Error())
	}
	return nil
}

func metadataOf(object scenario.Object) (metadata metav1.ObjectMeta, err error) {
	loose, ok := object.(*unstructured.Unstructured)
	if !ok {
		return part(object, "ObjectMeta").Interface().(metav1.ObjectMeta), nil
	}
	text, err := json.Marshal(loose.Object["metadata"])
	if err == nil {
		err = kubejson.Unmarshal(text, &metadata)
	}
	return metadata, err
}

func itemsOf(list runtime.Object) (items []scenario.Object) {
	_ = meta.EachListItem(list, func(item runtime.Object) error { // It is a list, and this never fails.
		items = append(items, item.(scenario.Object))
		return nil
	})
	return items
}

// labelled gives a private object or list the kind that the client asked for.
func (e encoding) labelled(object runtime.Object) runtime.Object {
	kind := e.endpoint.kind
	partial := func(object scenario.Object) *metav1.PartialObjectMetadata {
		metadata, _ := metadataOf(object) // It has been stored.
		return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "PartialObjectMetadata"}, ObjectMeta: metadata}
	}
	switch object := object.(type) {
	case *metav1.Status:
		kind = statusType.GroupVersionKind()
	case scenario.Object:
		if e.metadataOnly {
			return partial(object)
		}
	case metav1.ListInterface:
		items := itemsOf(object.(runtime.Object))
		if e.metadataOnly {
			list := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "PartialObjectMetadataList"}}
			list.ResourceVersion = object.GetResourceVersion()
			for _, item := range items {
				list.Items = append(list.Items, *partial(item))
			}
			return list
		}
		if e.endpoint.custom != nil {
			for _, item := range items {
				item.GetObjectKind().SetGroupVersionKind(kind)
			}
		}
		if kind.Kind += "List"; kind.Kind == "List" {
			// A typed client knows the kind where we do not.
			kind = schema.GroupVersionKind{}
		}
	}
	object.GetObjectKind().SetGroupVersionKind(kind)
	return object
}

func (e encoding) encode(object runtime.Object) ([]byte, error) {
	if object = e.labelled(object); e.protobuf {
		return runtime.Encode(envelope, object)
	}
	return json.Marshal(object)
}

func (e encoding) reply(code int, object runtime.Object) (reply, error) {
	body, err := e.encode(object)
	return replyWith(code, e.contentType(), body), err
}

// frame encodes one event of a watch.
func (e encoding) frame(event watch.Event) ([]byte, error) {
	object, err := e.encode(event.Object)
	if err != nil {
		return nil, err
	}
	if !e.protobuf {
		return append(append([]byte(`{"type":"`+event.Type+`","object":`), object...), "}\n"...), nil
	}
	message, err := (&metav1.WatchEvent{Type: string(event.Type), Object: runtime.RawExtension{Raw: object}}).Marshal()
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(message))), message...), err
}

func jsonReply(code int, value any) reply {
	body, _ := json.Marshal(value) // The API's own types always encode.
	return replyWith(code, runtime.ContentTypeJSON, body)
}
