package evidence

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"

	"k8s.io/klog/v2/textlogger"

	"github.com/schedshake/schedshake/harness/pause"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/judge/stacks"
	"github.com/schedshake/schedshake/internal/run/pausehook"
)

const (
	// verbosity is where kube-scheduler logs each queueing hint's answer.
	verbosity = 6
	// maxLine cuts a log line that holds a whole object.
	maxLine = 4 << 10
)

// tap is a target whose log and named points are taken down.
type tap struct {
	target.Target

	mu sync.Mutex
	// runs holds the events of each run of the scenario.
	runs [][]Event
}

// Prepare is called before each run.
func (t *tap) Prepare(settings target.Settings) error {
	t.mu.Lock()
	t.runs = append(t.runs, nil)
	t.mu.Unlock()
	if preparer, ok := t.Target.(target.Preparer); ok {
		return preparer.Prepare(settings)
	}
	if len(settings.FeatureGates) > 0 {
		return errors.New("this target has no feature gates")
	}
	return nil
}

func (t *tap) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	run := len(t.runs) - 1
	note := func(kind Kind, text string) {
		event := Event{Kind: kind, At: env.Recorder.Now(), Goroutine: goroutineName(), Title: strings.ToValidUTF8(text[:min(len(text), maxLine)], "")}
		t.mu.Lock()
		defer t.mu.Unlock()
		if len(t.runs[run]) < maxEvents {
			t.runs[run] = append(t.runs[run], event)
		}
	}
	env.Log = textlogger.NewLogger(textlogger.NewConfig(textlogger.Verbosity(verbosity), textlogger.Output(logWriter(func(line string) { note(Log, line) }))))
	return t.Target.Start(pausehook.NewContext(ctx, func(point, key string) {
		note(Point, strings.TrimSpace(point+" "+key))
		pause.At(ctx, point, key)
	}), env)
}

// logWriter takes klog's lines, one a write, and passes each on with its source in place
// of its header, whose time and process mean nothing here.
type logWriter func(line string)

func (w logWriter) Write(data []byte) (int, error) {
	header, message, _ := strings.Cut(strings.TrimSpace(string(data)), "] ")
	w(message + " at=" + header[strings.LastIndex(header, " ")+1:])
	return len(data), nil
}

// take returns the events of the first run, or of the last.
func (t *tap) take(last bool) []Event {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case len(t.runs) == 0:
		return nil
	case last:
		return slices.Clone(t.runs[len(t.runs)-1])
	}
	return slices.Clone(t.runs[0])
}

// starters only start goroutines and call handlers, so their names tell none apart.
var starters = []string{"/actor.", "k8s.io/client-go/"}

// goroutineName names the calling goroutine by the outermost function that says what
// it is for. Goroutines that do the same work share a name.
func goroutineName() string {
	var pcs [128]uintptr
	var functions []string
	for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs[:])]), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !slices.ContainsFunc(starters, func(part string) bool { return strings.Contains(frame.Function, part) }) {
			functions = append(functions, frame.Function)
		}
	}
	slices.Reverse(functions)
	if g := (stacks.Goroutine{Functions: functions}); !g.IsOurs() {
		return g.Culprit()
	}
	return "informers"
}
