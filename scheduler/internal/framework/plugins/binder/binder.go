// Package binder binds pods through the API.
package binder

import (
	"context"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Plugin is a Bind plugin.
type Plugin struct{ Client corev1client.PodsGetter }

// Name implements framework.Plugin.
func (Plugin) Name() string { return "DefaultBinder" }

// Bind implements framework.BindPlugin. The UID keeps it from binding a pod that was recreated.
func (p Plugin) Bind(ctx context.Context, pod *v1.Pod, node string) framework.Status {
	return framework.AsStatus(p.Client.Pods(pod.Namespace).Bind(ctx, &v1.Binding{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID},
		Target:     v1.ObjectReference{Kind: "Node", Name: node},
	}, metav1.CreateOptions{}))
}
