package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func same(t *testing.T, what string, ours, real any) {
	t.Helper()
	if difference := cmp.Diff(ours, real); difference != "" {
		t.Errorf("%.1500s: the servers differ (-ours +real):\n%s", what, difference)
	}
}

// aliases numbers the values of each field in the order in which they show. So two
// servers agree if they repeat, and change, a UID or a version at the same places.
type aliases map[string][]string

func (a aliases) of(field, value string) string {
	if !slices.Contains(a[field], value) {
		a[field] = append(a[field], value)
	}
	return fmt.Sprint(field, " ", slices.Index(a[field], value))
}

// normal returns a copy without what each server is free to choose.
func (s *server) normal(value any) any {
	if list, ok := value.([]any); ok {
		result := make([]any, len(list))
		for i, item := range list {
			result[i] = s.normal(item)
		}
		return result
	}
	object, ok := value.(document)
	if !ok {
		return value
	}
	if object["code"] == int64(http.StatusInternalServerError) {
		return object["code"] // A real server gives no reason.
	}
	if object["kind"] == "Status" {
		return document{"status": object["status"], "code": object["code"], "reason": object["reason"]}
	}
	_, isList := object["items"]
	result := document{}
	for _, field := range slices.Sorted(maps.Keys(object)) {
		text, isText := object[field].(string)
		switch {
		case field == "managedFields" || object[field] == nil:
		case field == "message" && strings.HasSuffix(text, "scheduling gates"):
		case field == "metadata" && (isList || metadataOf(object)["name"] == nil):
			// The version of a list or a bookmark counts the writes to every resource.
			result[field] = metadataOf(object)["annotations"]
		case field == "uid" || field == "resourceVersion":
			result[field] = s.names.of(field, text)
		case field == "name" && object["generateName"] != nil && strings.HasPrefix(text, object["generateName"].(string)):
			result[field] = s.names.of(field, text)
		case field == "deletionTimestamp":
			grace, _ := object["deletionGracePeriodSeconds"].(int64)
			result[field] = s.recent(text, time.Duration(grace)*time.Second)
		case isText && (field == "creationTimestamp" || field == "lastTransitionTime" || field == "lastPhaseTransitionTime"):
			result[field] = s.recent(text, 0)
		default:
			result[field] = s.normal(object[field])
		}
	}
	return result
}

// recent hides a time in whole seconds that was the given while ahead at some moment of the test.
func (s *server) recent(text string, ahead time.Duration) string {
	at, err := time.Parse(time.RFC3339, text)
	if at = at.Add(-ahead); err != nil || at.Nanosecond() != 0 || at.Before(s.since.Truncate(time.Second)) || at.After(time.Now()) {
		return text
	}
	return fmt.Sprint("now + ", ahead)
}
