package worker

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/schedshake/schedshake/internal/binary/netns"
	"github.com/schedshake/schedshake/internal/binary/postmortem"
	"github.com/schedshake/schedshake/internal/run"
)

// Command starts a program that calls Serve.
type Command struct {
	Path string
	Args []string
	Dir  string
	// Launches says that the worker starts processes, which it needs a moment to end.
	Launches bool
	// Network, if set, gives each worker a network of its own.
	Network *netns.Way
}

// process is one life of a worker.
type process struct {
	cmd      *exec.Cmd
	requests *os.File
	replies  *os.File
	decoder  *json.Decoder
	output   *postmortem.Tail
	scratch  string
	launches bool
}

func startProcess(command Command) (_ *process, err error) {
	p := &process{cmd: exec.Command(command.Path, command.Args...), output: &postmortem.Tail{}, launches: command.Launches}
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
	if command.Launches {
		p.cmd.Env = append(p.cmd.Env, scratchVariable+"="+p.scratch)
	}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = command.Dir, p.output, p.output
	p.cmd.ExtraFiles = []*os.File{theirRequests, theirReplies}
	if p.cmd.SysProcAttr = new(syscall.SysProcAttr); command.Network != nil {
		command.Network.Apply(p.cmd)
	}
	// In a group of its own, Ctrl-C does not look like the target's death.
	p.cmd.SysProcAttr.Setpgid, p.cmd.WaitDelay = true, time.Second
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

// dismiss makes the worker end soon.
func (p *process) dismiss() {
	if !p.launches {
		p.kill()
		return
	}
	_ = p.requests.Close()
	_ = p.replies.SetReadDeadline(time.Now())
}

func (p *process) stop() {
	p.dismiss()
	p.bury()
}

// bury gives a dying worker a moment to finish its last words.
func (p *process) bury() {
	timer := time.AfterFunc(5*time.Second, p.kill)
	_ = p.cmd.Wait() // The caller reads the state.
	timer.Stop()
	p.kill()
	p.release()
}

// silence is how long a worker may say nothing. Its own watchdog explains stalls, so
// this is only for a process that is frozen as a whole.
const silence = 10 * time.Minute

// ask sends a request, passes each interim reply on, and returns the last. After an
// error other than one in the reply, the process is gone.
func (p *process) ask(ctx context.Context, r request, interim func(reply)) (reply, error) {
	defer context.AfterFunc(ctx, p.dismiss)()
	err := json.NewEncoder(p.requests).Encode(r)
	for err == nil {
		var next reply
		// A scenario in real time takes as long as it says.
		if !p.launches {
			_ = p.replies.SetReadDeadline(time.Now().Add(silence)) // A pipe supports deadlines.
		}
		if err = p.decoder.Decode(&next); err == nil && next.Done {
			return next, nil
		} else if err == nil {
			interim(next)
		}
	}
	// Closed pipes mean that it is dying.
	p.bury()
	if ctx.Err() != nil {
		return reply{}, ctx.Err()
	}
	status, _ := p.cmd.ProcessState.Sys().(syscall.WaitStatus)
	return reply{}, postmortem.Examine(p.output.String(), status)
}
