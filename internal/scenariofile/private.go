package scenariofile

import (
	"strings"

	"go.yaml.in/yaml/v3"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/scenario"
)

// isPrivate reports whether a field may hold a password and means nothing to a
// scheduler. Such a field is never read, so it cannot reach a repro, a log or an
// error. The test is by name and shape, so that it covers the pod templates of any
// kind, and spares a label called "env".
func isPrivate(key string, value *yaml.Node) bool {
	switch key {
	case "env", "envFrom", "envVars", "command", "args", "managedFields":
		return value.Kind != yaml.ScalarNode
	case "livenessProbe", "readinessProbe", "startupProbe", "postStart", "preStop":
		// They hold commands and HTTP headers.
		return value.Kind == yaml.MappingNode
	case "terminated", "waiting":
		// A container's last words are the end of its log.
		return value.Kind == yaml.MappingNode
	}
	// Deployment tools keep a copy of the whole object in an annotation.
	return value.Kind == yaml.ScalarNode && (strings.Contains(key, "/last-applied") || strings.Contains(value.Value, `"containers":`))
}

// emptySecret leaves of a Secret only that it exists.
func emptySecret(m scenario.Manifest) {
	switch object := m.Object.(type) {
	case *v1.Secret:
		object.Data, object.StringData, object.Annotations = nil, nil, nil
	case *unstructured.Unstructured:
		if object.GetKind() == "Secret" {
			delete(object.Object, "data")
			delete(object.Object, "stringData")
			object.SetAnnotations(nil)
		}
	}
}
