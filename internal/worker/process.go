package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/schedshake/schedshake/internal/run"
)

// Command starts a program that calls Serve.
type Command struct {
	Path string
	Args []string
	Dir  string
}

// process is one life of a worker.
type process struct {
	cmd      *exec.Cmd
	requests *os.File
	replies  *os.File
	decoder  *json.Decoder
	output   *tail
	scratch  string
}

func startProcess(command Command) (_ *process, err error) {
	p := &process{cmd: exec.Command(command.Path, command.Args...), output: &tail{}}
	if p.scratch, err = os.MkdirTemp("", "schedshake-worker-"); err != nil {
		return nil, err
	}
	theirRequests, requests, errRequests := os.Pipe()
	replies, theirReplies, errReplies := os.Pipe()
	p.requests, p.replies, p.decoder = requests, replies, json.NewDecoder(replies)
	defer func() { _, _ = theirRequests.Close(), theirReplies.Close() }()

	// Parallelism comes from processes. One thread each is faster, and replays better.
	p.cmd.Env = append(os.Environ(), variable+"="+protocol, "GOMAXPROCS=1", "GOTRACEBACK=single")
	for name, value := range run.RaceEnvironment(filepath.Join(p.scratch, "race")) {
		p.cmd.Env = append(p.cmd.Env, name+"="+value)
	}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = command.Dir, p.output, p.output
	p.cmd.ExtraFiles = []*os.File{theirRequests, theirReplies}
	// In a group of its own, Ctrl-C does not look like the target's death.
	p.cmd.SysProcAttr, p.cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, time.Second
	if err = errors.Join(errRequests, errReplies); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		p.release()
		return nil, err
	}
	return p, nil
}

func (p *process) release() {
	_, _, _ = p.requests.Close(), p.replies.Close(), os.RemoveAll(p.scratch)
}

// kill ends the worker and whatever the target started in its group.
func (p *process) kill() { _ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) }

func (p *process) stop() {
	p.kill()
	_ = p.cmd.Wait() // Its end is our doing.
	p.release()
}

// silence is how long a worker may say nothing. Its own watchdog explains stalls, so
// this is only for a process that is frozen as a whole.
const silence = 10 * time.Minute

// death is the end of a worker in the middle of a request.
type death struct {
	// text is the crash as the runtime printed it, or the exit code and last output.
	text string
	// killed says that something outside ended the process.
	killed bool
}

func (d *death) Error() string { return d.text }

// ask sends a request, passes each interim reply on, and returns the last. After an
// error other than one in the reply, the process is gone.
func (p *process) ask(ctx context.Context, r request, interim func(reply)) (reply, error) {
	defer context.AfterFunc(ctx, p.kill)()
	err := json.NewEncoder(p.requests).Encode(r)
	for err == nil {
		var next reply
		_ = p.replies.SetReadDeadline(time.Now().Add(silence)) // A pipe supports deadlines.
		if err = p.decoder.Decode(&next); err == nil && next.Done {
			return next, nil
		} else if err == nil {
			interim(next)
		}
	}
	// Closed pipes mean that it is dying. Give it a moment to finish its last words.
	timer := time.AfterFunc(5*time.Second, p.kill)
	_ = p.cmd.Wait()
	timer.Stop()
	p.kill()
	p.release()
	if ctx.Err() != nil {
		return reply{}, ctx.Err()
	}
	status, _ := p.cmd.ProcessState.Sys().(syscall.WaitStatus)
	return reply{}, postMortem(p.output.String(), status)
}

var lastWords = regexp.MustCompile(`(?m)^(panic: |fatal error: )`)

func postMortem(output string, status syscall.WaitStatus) *death {
	// The runtime exits with 2 after a crash.
	if places := lastWords.FindAllStringIndex(output, -1); len(places) > 0 && (status.ExitStatus() == 2 || status.Signal() == syscall.SIGABRT) {
		text := output[places[len(places)-1][0]:]
		return &death{text: text[:min(len(text), 32<<10)]}
	}
	output = strings.TrimSpace(output[max(0, len(output)-2048):])
	if status.Signaled() {
		return &death{text: fmt.Sprintf("exit by signal: %v\n\n%s", status.Signal(), output), killed: true}
	}
	return &death{text: fmt.Sprintf("exit %d\n\n%s", status.ExitStatus(), output)}
}

// tail keeps the end of a process's output.
type tail struct {
	mu   sync.Mutex
	data []byte
}

// tailSize holds a fatal error with the stacks of a few thousand goroutines after it.
const tailSize = 4 << 20

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.data = append(t.data, data...); len(t.data) > 2*tailSize {
		t.data = append([]byte(nil), t.data[len(t.data)-tailSize:]...)
	}
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}
