// Package toy is a toy scheduler with a dialect, in a module that can reach only the documented API.
// A pod names a Ticket, and may run only once a controller has granted that.
package toy

import (
	"context"
	"fmt"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/invariants"
)

const crd = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tickets.toy.example.com}
spec:
  group: toy.example.com
  scope: Cluster
  names: {kind: Ticket, plural: tickets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`

type dialect struct{}

func (dialect) Name() string { return "toy" }

func (dialect) Pod(c target.Choices, pod *v1.Pod) {
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "ticket", fmt.Sprint("t", c.IntN(2)))
}

func (dialect) Step(c target.Choices) scenario.Step {
	return scenario.Step{Create: &scenario.Manifest{Object: &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "toy.example.com/v1", "kind": "Ticket",
		"metadata": map[string]any{"name": fmt.Sprint("t", c.IntN(2))}, "spec": map[string]any{"paid": c.IntN(2) == 1},
	}}}}
}

// Control grants the tickets that are paid.
func (dialect) Control(write history.Write) []scenario.Step {
	ticket, ok := write.New.(*unstructured.Unstructured)
	if !ok || write.Old != nil {
		return nil
	}
	if paid, _, _ := unstructured.NestedBool(ticket.Object, "spec", "paid"); !paid {
		return nil
	}
	yes := "yes"
	return []scenario.Step{{Update: &scenario.Update{Ref: scenario.Ref{Kind: "Ticket", Name: ticket.GetName()}, Labels: map[string]*string{"granted": &yes}}}}
}

func (dialect) Rules() []invariants.Rule {
	return []invariants.Rule{{Name: "has-ticket", Summary: "A pod is bound only with a granted ticket.", Check: func(c *invariants.Case) {
		granted := map[string]bool{}
		for _, write := range c.Writes {
			switch next := write.New.(type) {
			case *unstructured.Unstructured:
				granted[next.GetName()] = next.GetLabels()["granted"] != ""
			case *v1.Pod:
				if write.By != history.ByScheduler {
					continue
				}
				if granted[next.Annotations["ticket"]] {
					c.Holds()
				} else {
					c.Violated("not granted", "pod %s was bound without a granted ticket", next.Name)
				}
			}
		}
	}}}
}

// toy looks once a second for pods to bind. If it is careless, any ticket will do.
type toy struct{ careless bool }

func (toy) Info() target.Info {
	return target.Info{
		Name: "toy", CRDs: crd, LongestBackoff: time.Second, Drain: time.Second,
		Promises: history.Promises{SchedulerNames: []string{"toy"}, Dialect: dialect{}},
	}
}

type instance chan struct{}

func (done instance) Wait() error {
	<-done
	return nil
}

func (s toy) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	done := make(instance)
	go func() {
		defer close(done)
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
				s.bindAll(ctx, env)
			}
		}
	}()
	return done, nil
}

func (s toy) bindAll(ctx context.Context, env target.Env) {
	tickets, errTickets := env.Dynamic.Resource(schema.GroupVersionResource{Group: "toy.example.com", Version: "v1", Resource: "tickets"}).List(ctx, metav1.ListOptions{})
	nodes, errNodes := env.Client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	pods, errPods := env.Client.CoreV1().Pods("").List(ctx, metav1.ListOptions{})
	if errTickets != nil || errNodes != nil || errPods != nil || len(nodes.Items) == 0 {
		return
	}
	for _, pod := range pods.Items {
		for _, ticket := range tickets.Items {
			if pod.Spec.NodeName == "" && pod.Annotations["ticket"] == ticket.GetName() && (s.careless || ticket.GetLabels()["granted"] != "") {
				// It tries again in a second.
				_ = env.Client.CoreV1().Pods(pod.Namespace).Bind(ctx, &v1.Binding{
					ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID}, Target: v1.ObjectReference{Name: nodes.Items[0].Name},
				}, metav1.CreateOptions{})
			}
		}
	}
}

// The toy promises nothing about where a pod goes.
func FuzzCareful(f *testing.F) { harness.Fuzz(f, toy{}, harness.WithoutRule("legal-placement")) }

func FuzzCareless(f *testing.F) {
	harness.Fuzz(f, toy{careless: true}, harness.WithoutRule("legal-placement"))
}
