// Package probe holds the annotation by which a generated pod asks targets/kube to
// treat it as an out-of-tree plugin might.
package probe

// Annotation takes one of the values below.
const Annotation = "schedshake.io/probe"

// What a pod may ask for.
const (
	RejectAtPreFilter = "reject-at-prefilter"
	RejectAtPermit    = "reject-at-permit"
	TimeOutAtPermit   = "time-out-at-permit"
	WaitAtPermit      = "wait-at-permit"
	WaitAtPreBind     = "wait-at-prebind"
	FailAtPreBind     = "fail-once-at-prebind"
)
