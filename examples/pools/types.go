package pools

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// NodePool is the cluster-scoped resource that crd.yaml defines.
type NodePool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec NodePoolSpec `json:"spec"`
}

// NodePoolSpec names the nodes of a pool.
type NodePoolSpec struct {
	Nodes []string `json:"nodes,omitempty"`
}

// DeepCopyObject implements runtime.Object.
func (p *NodePool) DeepCopyObject() runtime.Object {
	return &NodePool{TypeMeta: p.TypeMeta, ObjectMeta: *p.DeepCopy(), Spec: NodePoolSpec{Nodes: slices.Clone(p.Spec.Nodes)}}
}

func newScheme() *runtime.Scheme {
	scheme, version := runtime.NewScheme(), schema.GroupVersion{Group: "example.com", Version: "v1"}
	scheme.AddKnownTypes(version, &NodePool{})
	metav1.AddToGroupVersion(scheme, version)
	return scheme
}
