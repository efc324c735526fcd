package run

import (
	"context"

	"k8s.io/client-go/dynamic"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
)

// This file runs the user's code that is no part of the scheduler.

// CustomStep is a step that a fuzz test defines.
type CustomStep = func(ctx context.Context, cluster target.Cluster, choice int) error

// Controller runs until its context ends.
type Controller = func(context.Context, target.Cluster) error

func (p *Session) access(as history.Actor) target.Cluster {
	client := p.Cluster.ConnectAs(as)
	// Only a bad configuration fails.
	return target.Cluster{Client: client.Clientset(), Dynamic: dynamic.NewForConfigOrDie(client.Config()), Config: client.Config()}
}

func (p *Session) startControllers(ctx context.Context) {
	for _, controller := range p.Controllers {
		cluster := p.access(history.ByController)
		p.lifelong(func() {
			go func() {
				defer p.guard()
				if err := controller(ctx, cluster); err != nil && ctx.Err() == nil {
					p.journal.setCrash("exit of a controller, with an error: " + err.Error())
				}
			}()
		})
	}
}
