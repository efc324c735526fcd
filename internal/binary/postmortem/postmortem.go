// Package postmortem keeps the end of a child process's output, and says from that how
// the process died.
package postmortem

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"syscall"
)

// Death is the end of a process that should have gone on.
type Death struct {
	// Text is the crash as the runtime printed it, or the exit code and last output.
	Text string
	// Crashed says that Text is the runtime's, and Signaled that a signal ended the process.
	Crashed, Signaled bool
}

func (d *Death) Error() string { return d.Text }

var lastWords = regexp.MustCompile(`(?m)^(panic: |fatal error: )`)

// Examine explains the end of a process.
func Examine(output string, status syscall.WaitStatus) *Death {
	// The runtime exits with 2 after a crash.
	if places := lastWords.FindAllStringIndex(output, -1); len(places) > 0 && (status.ExitStatus() == 2 || status.Signal() == syscall.SIGABRT) {
		text := output[places[len(places)-1][0]:]
		return &Death{Text: text[:min(len(text), 32<<10)], Crashed: true}
	}
	if status.Signaled() {
		return &Death{Text: fmt.Sprintf("exit by signal: %v\n\n%s", status.Signal(), End(output)), Signaled: true}
	}
	return &Death{Text: fmt.Sprintf("exit %d\n\n%s", status.ExitStatus(), End(output))}
}

// End returns as much of the end of some output as a message should hold.
func End(output string) string {
	// About a screen.
	const size = 2048
	if len(output) > size {
		output = output[len(output)-size:]
		if _, whole, ok := strings.Cut(strings.TrimSpace(output), "\n"); ok {
			output = whole
		}
	}
	return strings.TrimSpace(output)
}

// Tail is a writer that keeps the end of what it is given.
type Tail struct {
	mu   sync.Mutex
	data []byte
}

// tailSize holds a fatal error with the stacks of a few thousand goroutines after it.
const tailSize = 4 << 20

func (t *Tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.data = append(t.data, data...); len(t.data) > 2*tailSize {
		t.data = append([]byte(nil), t.data[len(t.data)-tailSize:]...)
	}
	return len(data), nil
}

func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}
