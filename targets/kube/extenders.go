package kube

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"

	"k8s.io/client-go/rest"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"

	"github.com/schedshake/schedshake/harness/target"
)

// extender stands in for the server at a URL.
type extender struct {
	url        string
	newHandler func(context.Context, *rest.Config) (http.Handler, error)
}

// extenderName leaves the URL out, which is the user's own.
func extenderName(i int) string { return fmt.Sprint("extender", i+1) }

// checkExtenders matches the configuration's with the user's. It drops them all from a run without the user's plugins.
func (k *kubeScheduler) checkExtenders(loaded *config.KubeSchedulerConfiguration) error {
	if k.settings.WithoutPlugins {
		loaded.Extenders = nil
		return nil
	}
	for i, given := range loaded.Extenders {
		if !slices.ContainsFunc(k.extenders, func(e extender) bool { return e.url == given.URLPrefix }) {
			return fmt.Errorf("%s: extender %d has no handler, and its URL is never called: give kube.Extender its urlPrefix and your handler", k.configFile, i+1)
		}
		// Its certificates are not on this machine.
		loaded.Extenders[i].EnableHTTPS, loaded.Extenders[i].TLSConfig = false, nil
	}
	for _, e := range k.extenders {
		if !slices.ContainsFunc(loaded.Extenders, func(given config.Extender) bool { return given.URLPrefix == e.url }) {
			return fmt.Errorf("kube.Extender: no extender of the kube.ConfigFile has the urlPrefix %q", e.url)
		}
	}
	return nil
}

// connectExtenders comes before the scheduler runs, and fails unless each is cut off from the network.
func (k *kubeScheduler) connectExtenders(ctx context.Context, sched *scheduler.Scheduler, env target.Env) error {
	// All profiles have the same ones.
	for _, running := range sched.Profiles[k.config.Profiles[0].SchedulerName].Extenders() {
		i := slices.IndexFunc(k.extenders, func(e extender) bool { return e.url == running.Name() })
		client := private[*http.Client](running, "client")
		if i < 0 || client == nil {
			return fmt.Errorf("cannot run extenders: this release keeps their HTTP client in another place")
		}
		served := inMemory{env: env, name: extenderName(i)}
		var err error
		if env.Lifelong(func() { served.handler, err = k.extenders[i].newHandler(ctx, env.Config) }); err != nil {
			return fmt.Errorf("%s: %w", served.name, err)
		}
		(*client).Transport = served
	}
	return nil
}

// inMemory serves a request on its caller's goroutine.
type inMemory struct {
	env     target.Env
	name    string
	handler http.Handler
}

func (m inMemory) RoundTrip(request *http.Request) (*http.Response, error) {
	verb, answer := path.Base(request.URL.Path), httptest.NewRecorder()
	err := m.env.Remote(request.Context(), m.name+"/"+verb, func() error {
		m.handler.ServeHTTP(answer, request.Clone(request.Context()))
		m.env.Recorder.PluginCall(m.name, verb, http.StatusText(answer.Code))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return answer.Result(), nil
}
