package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const markup = `<img src=x onerror=console.error(1)></button><script>console.error(2)</script>`

const markedUp = `version: 1
defects: [stale-requeue]
steps:
- create: {apiVersion: v1, kind: Node, metadata: {name: n0}, spec: {taints: [{key: t0, effect: NoSchedule}]}, status: {capacity: {pods: "9"}}}
- lag: {resource: nodes, for: 2ms}
- pause: {at: requeue, for: 5ms}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p0, annotations: {a: '` + markup + `'}}, spec: {containers: [{name: c, image: app}]}}
- update: {kind: Pod, name: p0, tolerations: [{key: t0, operator: Exists}]}
`

func browser(t *testing.T) context.Context {
	t.Helper()
	need(t, "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.WindowSize(1500, 900), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	// Chromium may be newer than the client, and send events that it cannot read.
	ctx, stop = chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {}))
	t.Cleanup(stop)
	return ctx
}

func TestThePageInABrowser(t *testing.T) {
	ctx, dir := browser(t), t.TempDir()
	address := "file://" + write(t, dir, "page.html", run(t, 0, stress, "export", write(t, dir, "repro.yaml", markedUp), "--format=html"))

	var mu sync.Mutex
	var heard []string
	chromedp.ListenTarget(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			heard = append(heard, event.Request.URL)
		case *runtime.EventConsoleAPICalled:
			heard = append(heard, "console."+string(event.Type))
		case *runtime.EventExceptionThrown:
			heard = append(heard, event.ExceptionDetails.Error())
		case *log.EventEntryAdded:
			heard = append(heard, event.Entry.Text)
		}
	})
	expect := func(expression, want string, before ...chromedp.Action) {
		t.Helper()
		var got string
		check(t, chromedp.Run(ctx, append(before, chromedp.Evaluate("String("+expression+")", &got))...))
		if !strings.Contains(got, want) {
			t.Errorf("%s is %q, want %q in it", expression, got, want)
		}
	}
	const detail = `document.getElementById("detail").textContent`
	scheme := func(name string) chromedp.Action {
		return emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}})
	}
	expect(detail, "no-lost-wakeup: pod default/p0 fits node n0", chromedp.Navigate(address))
	expect(`document.querySelector("thead").innerText`, "Steps\tFaults\tPauses\tAPI calls\tScheduling cycles\t")
	expect(detail, "n0: TaintToleration says unresolvable", chromedp.Click("button.attempt", chromedp.ByQuery))
	expect(detail, "sleep 5ms at requeue", chromedp.Click("button.pause", chromedp.ByQuery))
	expect(detail, markup, chromedp.Click(`//button[starts-with(., "4. create pod p0")]`))
	expect(`document.querySelectorAll("img, script").length === 1`, "true")
	expect(`document.activeElement === document.querySelectorAll("button")[1]`, "true", chromedp.KeyEvent(kb.Home), chromedp.KeyEvent(kb.ArrowDown))
	expect(detail, "no-lost-wakeup", chromedp.KeyEvent("v"))
	expect(`getComputedStyle(document.body).backgroundColor`, "rgb(18, 21, 27)", scheme("dark"))
	expect(`getComputedStyle(document.body).backgroundColor`, "rgb(255, 255, 255)", scheme("light"))

	// An error of our own shows that the listener works.
	expect(`console.error(0)`, "undefined")
	mu.Lock()
	defer mu.Unlock()
	if got, want := fmt.Sprint(heard), fmt.Sprint([]string{address, "console.error"}); got != want {
		t.Errorf("the browser reported %s, want only %s", got, want)
	}
}
