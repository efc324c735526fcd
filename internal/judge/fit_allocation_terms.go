package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/utils/ptr"
)

// selects applies the selectors of a request and of its class.
func (a *allocation) selects(way resourcev1.DeviceSubRequest, o offer) bool {
	class := a.index.deviceClasses.named("", way.DeviceClassName).At(a.revision)
	if class == nil {
		return false
	}
	for _, selector := range slices.Concat(class.Spec.Selectors, way.Selectors) {
		for term := range strings.SplitSeq(ptr.Deref(selector.CEL, resourcev1.CELDeviceSelector{}).Expression, "&&") {
			holds, known := evaluate(term, o)
			if a.doubt = a.doubt || !known; !holds {
				return false
			}
		}
	}
	return true
}

// comparison is the part of CEL that the rules follow: the driver or an attribute, beside a constant.
var comparison = regexp.MustCompile(`^\s*device\.(?:driver|attributes\[["']([\w.-]+)["']\]\.(\w+))\s*([!=]=)\s*("[\w./ -]*"|'[\w./ -]*'|0|[1-9]\d*|true|false)\s*$`)

func evaluate(term string, o offer) (holds, known bool) {
	parts := comparison.FindStringSubmatch(term)
	if parts == nil {
		return false, false
	}
	value, constant := strconv.Quote(o.driver), strings.ReplaceAll(parts[4], "'", `"`)
	if parts[1] != "" {
		value = attributeOf(o, parts[1]+"/"+parts[2])
	}
	// To ask for an attribute that a device lacks is an error, and a version is no constant.
	return (value == constant) == (parts[3] == "=="), value != "" && value[0] != 'v'
}

// attributeOf returns an attribute as CEL writes it, or "" if the device has no single value for it.
func attributeOf(o offer, name string) string {
	attribute, has := o.Attributes[resourcev1.QualifiedName(name)]
	if !has {
		attribute = o.Attributes[resourcev1.QualifiedName(strings.TrimPrefix(name, o.driver+"/"))]
	}
	switch {
	case attribute.StringValue != nil:
		return strconv.Quote(*attribute.StringValue)
	case attribute.IntValue != nil:
		return strconv.FormatInt(*attribute.IntValue, 10)
	case attribute.BoolValue != nil:
		return strconv.FormatBool(*attribute.BoolValue)
	case attribute.VersionValue != nil:
		return "v" + *attribute.VersionValue
	}
	return ""
}

func (a *allocation) tolerated(way resourcev1.DeviceSubRequest, o offer) bool {
	return !a.Promises.Gates.On("DRADeviceTaints") || !slices.ContainsFunc(o.Taints, func(taint resourcev1.DeviceTaint) bool {
		return (taint.Effect == resourcev1.DeviceTaintEffectNoSchedule || taint.Effect == resourcev1.DeviceTaintEffectNoExecute) &&
			!slices.ContainsFunc(way.Tolerations, func(t resourcev1.DeviceToleration) bool {
				return (t.Effect == "" || t.Effect == taint.Effect) && (t.Key == "" || t.Key == taint.Key) && (t.Operator == resourcev1.DeviceTolerationOpExists || t.Value == taint.Value)
			})
	})
}

// agrees reports whether a device can join those that have been picked: it is none of them, and has the
// attributes that its claim wants alike.
func agrees(next pick, picks []pick) bool {
	for _, constraint := range next.claim.Spec.Devices.Constraints {
		binds := func(p pick) bool {
			request, _, _ := strings.Cut(p.way, "/")
			return p.claim == next.claim && (len(constraint.Requests) == 0 || slices.Contains(constraint.Requests, request) || slices.Contains(constraint.Requests, p.way))
		}
		if constraint.MatchAttribute == nil || !binds(next) {
			continue
		}
		name := string(*constraint.MatchAttribute)
		if own := attributeOf(next.offer, name); own == "" || slices.ContainsFunc(picks, func(p pick) bool { return binds(p) && attributeOf(p.offer, name) != own }) {
			return false
		}
	}
	return !slices.ContainsFunc(picks, func(p pick) bool { return p.id == next.id })
}

// misallocation returns what is wrong with the devices that the scheduler has given a claim, or "". A device or
// a class that has been edited may have been seen either way, and is not judged.
func (c *Case) misallocation(claim *resourcev1.ResourceClaim, revision int) string {
	var known []offer
	for _, slice := range c.index.deviceSlices.during(0, revision) {
		known = append(known, offersIn(slice)...)
	}
	a := allocation{Case: c, revision: revision}
	var picks []pick
	for _, w := range wishesOf(claim) {
		met := 0
		for _, way := range w.ways {
			given := slices.DeleteFunc(slices.Clone(claim.Status.Allocation.Devices.Results), func(r resourcev1.DeviceRequestAllocationResult) bool { return r.Request != way.Name })
			if met += min(len(given), 1); len(given) > 0 && way.AllocationMode != resourcev1.DeviceAllocationModeAll && int64(len(given)) != max(way.Count, 1) {
				return fmt.Sprintf("request %s got %d devices", way.Name, len(given))
			}
			for _, result := range given {
				id := result.Driver + "/" + result.Pool + "/" + result.Device
				versions := slices.DeleteFunc(slices.Clone(known), func(o offer) bool { return o.id != id })
				if len(versions) == 0 {
					return "device " + id + " does not exist"
				} else if len(versions) > 1 || len(c.index.deviceClasses.named("", way.DeviceClassName).During(0, revision)) != 2 {
					continue
				}
				next := pick{claim, way.Name, versions[0]}
				if !a.selects(way, next.offer) && !a.doubt || !a.tolerated(way, next.offer) || !agrees(next, picks) {
					return "device " + id + " does not suit request " + way.Name
				}
				picks = append(picks, next)
			}
		}
		if met != 1 {
			return fmt.Sprintf("a request was met in %d ways", met)
		}
	}
	return ""
}
