package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Subject returns the object that the step acts on, with "default" left out as
// a namespace, and false if it acts on none.
func (s Step) Subject() (Ref, bool) {
	var ref Ref
	pod := func(p PodRef) Ref { return Ref{Kind: "Pod", Namespace: p.Namespace, Name: p.Name} }
	switch {
	case s.Create != nil:
		ref = s.Create.Ref()
	case s.Recreate != nil:
		ref = s.Recreate.Ref()
	case s.Update != nil:
		ref = s.Update.Ref
	case s.Delete != nil:
		ref = s.Delete.Ref
	case s.Finish != nil:
		ref = pod(*s.Finish)
	case s.Terminate != nil:
		ref = pod(*s.Terminate)
	case s.Resize != nil:
		ref = pod(s.Resize.PodRef)
	case s.Ungate != nil:
		ref = pod(*s.Ungate)
	case s.Nominate != nil:
		ref = pod(s.Nominate.PodRef)
	case s.Bind != nil:
		ref = pod(s.Bind.PodRef)
	default:
		return Ref{}, false
	}
	if ref.Namespace == "default" {
		ref.Namespace = ""
	}
	return ref, true
}

var verbs = []string{"get", "list", "watch", "create", "update", "patch", "delete"}

// check finds what the types alone cannot refuse in a step read from a file.
func (s Step) check() error {
	if ref, ok := s.Subject(); ok && (ref.Kind == "" || ref.Name == "") {
		return errors.New("it must name its object, by kind and name")
	}
	switch {
	case s.Update != nil:
		return s.Update.check()
	case s.Bind != nil && s.Bind.Node == "":
		return errors.New("it needs a node")
	case s.Wait != nil:
		return checkWait(s.Wait.Duration)
	case s.Lag != nil:
		return s.Lag.check()
	case s.Break != nil:
		return s.Break.check()
	case s.Fail != nil:
		if verb, resource, _ := strings.Cut(s.Fail.Call, " "); !slices.Contains(verbs, verb) || resource == "" {
			return fmt.Errorf("call %q must be a verb and a resource, such as \"create pods/binding\"", s.Fail.Call)
		}
		if code := s.Fail.Code; code != 0 && (code < 400 || code > 599) {
			return fmt.Errorf("code %d is not an HTTP error", code)
		}
		return checkCount("count", s.Fail.Count)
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

func (u *Update) check() error {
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

func (o *Outage) check() error {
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
