package scenariofile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
)

var verbs = []string{"get", "list", "watch", "create", "update", "patch", "delete"}

// checkStep finds what the types alone cannot refuse in a step read from a file.
func checkStep(s scenario.Step) error {
	if ref, ok := s.Subject(); ok && (ref.Kind == "" || ref.Name == "") {
		return errors.New("it must name its object, by kind and name")
	}
	switch {
	case s.Update != nil:
		return checkUpdate(s.Update)
	case s.Bind != nil && s.Bind.Node == "":
		return errors.New("it needs a node")
	case s.Wait != nil:
		return checkWait(s.Wait.Duration)
	case s.Lag != nil:
		return checkOutage(s.Lag)
	case s.Break != nil:
		return checkOutage(s.Break)
	case s.Fail != nil:
		if verb, resource, _ := strings.Cut(s.Fail.Call, " "); !slices.Contains(verbs, verb) || resource == "" {
			return fmt.Errorf("call %q must be a verb and a resource, such as \"create pods/binding\"", s.Fail.Call)
		}
		if code := s.Fail.Code; code != 0 && (code < 400 || code > 599) {
			return fmt.Errorf("code %d is not an HTTP error", code)
		}
		return errors.Join(checkCount("count", s.Fail.Count), checkCount("skip", s.Fail.Skip))
	case s.Pause != nil:
		if s.Pause.At == "" {
			return errors.New("it needs a point, under \"at\"")
		}
		return errors.Join(checkCount("count", s.Pause.Count), checkCount("skip", s.Pause.Skip), checkWait(s.Pause.For.Duration))
	case s.Custom != nil && s.Custom.Name == "":
		return errors.New("it needs a name")
	}
	return nil
}

func checkUpdate(u *scenario.Update) error {
	switch {
	case u.Kind != "Pod" && (u.Tolerations != nil || u.NodeSelector != nil):
		return fmt.Errorf("tolerations and nodeSelector are for a Pod, not a %s", u.Kind)
	case u.Kind != "Node" && (u.Taints != nil || u.Unschedulable != nil || u.Allocatable != nil):
		return fmt.Errorf("taints, unschedulable and allocatable are for a Node, not a %s", u.Kind)
	case u.Kind != "ConfigMap" && u.Data != nil:
		return fmt.Errorf("data is for a ConfigMap, not a %s", u.Kind)
	case len(u.Patch) > 0 && u.Patch[0] != '{':
		return errors.New("patch must be a mapping")
	}
	return nil
}

func checkOutage(o *scenario.Outage) error {
	if o.Resource == "" || o.Resource != strings.ToLower(o.Resource) {
		return errors.New("it needs a resource in lower case and plural, such as \"pods\"")
	}
	return checkWait(o.For.Duration)
}

func checkWait(d time.Duration) error {
	if d < 0 || d > maxWait {
		return fmt.Errorf("%v is not between 0 and %v", d, maxWait)
	}
	return nil
}

func checkCount(name string, n int) error {
	if n < 0 || n > maxCount {
		return fmt.Errorf("%s %d is not between 0 and %d", name, n, maxCount)
	}
	return nil
}
