package binary

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/google/renameio/v2"
)

// process implements run.Process.
type process struct {
	binary *binary
	launch Launch
	dir    string
	front  *front
	// config is the text of the configuration file.
	config string
	// unnamed holds it, if it is the user's own.
	unnamed *os.File

	// guard leads the process group, and kills it when lifeline closes: that happens
	// however this process ends.
	guard    *exec.Cmd
	lifeline io.Closer
	cmd      *exec.Cmd
	ended    chan struct{}
	output   *output

	once sync.Once
	// killed says that it was alive until we ended it.
	killed bool
}

func (b *binary) start(launch Launch) (_ *process, err error) {
	p := &process{binary: b, launch: launch, ended: make(chan struct{})}
	defer func() {
		if err != nil {
			p.end()
			p.release()
		}
	}()
	if p.dir, err = os.MkdirTemp(b.scratch, ""); err != nil {
		return nil, err
	}
	if p.dir, err = filepath.Abs(p.dir); err != nil {
		return nil, err
	}
	if p.front, err = openFront(launch.API, b.certificate); err != nil {
		return nil, err
	}
	if err := errors.Join(os.Mkdir(p.path("tmp"), 0o700), p.write(kubeconfigFile, p.front.kubeconfig), p.Refresh()); err != nil {
		return nil, err
	}
	if err := p.startGuard(); err != nil {
		return nil, err
	}
	return p, p.startCommand()
}

func (p *process) path(name string) string { return filepath.Join(p.dir, name) }

func (p *process) write(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(p.path(name)), 0o700); err != nil {
		return err
	}
	// The binary may watch the file's folder, so the draft goes elsewhere.
	return renameio.WriteFile(p.path(name), []byte(text), 0o600, renameio.WithTempDir(p.dir))
}

func (p *process) Refresh() error {
	if p.binary.Config == nil {
		return nil
	}
	text, err := p.binary.Config(p.path(kubeconfigFile), p.launch.Writes())
	if err != nil || text == p.config {
		return err
	}
	if p.config = text; p.binary.CopiesConfig && runtime.GOOS == "linux" {
		return p.writeUnnamed(text)
	}
	return p.write(configFile, text)
}

// writeUnnamed puts a configuration, which may hold keys, in a file that goes with this process
// however that ends.
func (p *process) writeUnnamed(text string) (err error) {
	if p.unnamed, err = os.CreateTemp(p.dir, ""); err != nil {
		return err
	}
	if err := os.Remove(p.unnamed.Name()); err != nil {
		return err
	}
	if _, err := p.unnamed.WriteString(text); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(p.path(configFile)), 0o700); err != nil {
		return err
	}
	return os.Symlink(fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), p.unnamed.Fd()), p.path(configFile))
}

func (p *process) startGuard() (err error) {
	// A wrapper script may signal its whole group.
	guard := exec.Command("/bin/sh", "-c", `trap "" HUP INT QUIT TERM; read -r line; kill -s KILL 0`)
	guard.Env, guard.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	if p.lifeline, err = guard.StdinPipe(); err == nil {
		err = guard.Start()
	}
	if err == nil {
		p.guard = guard
	}
	return err
}

func (p *process) startCommand() error {
	words := p.binary.Words
	cmd := exec.Command(words[0])
	placeholders := strings.NewReplacer(kubeconfigPlaceholder, p.path(kubeconfigFile), ConfigPlaceholder, p.path(configFile))
	for _, word := range words[1:] {
		cmd.Args = append(cmd.Args, placeholders.Replace(word))
	}
	if cmd.Env = environment(os.Environ(), p.dir, p.launch.Detector); p.binary.Variables != nil {
		cmd.Env = append(cmd.Env, p.binary.Variables(p.dir)...)
	}
	// With a pipe of our own, Wait does not wait for children that have inherited it.
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = writer.Close() }()
	p.output = listen(reader, p.launch.Output)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = writer, writer, &syscall.SysProcAttr{Setpgid: true, Pgid: p.guard.Process.Pid}
	if err := cmd.Start(); err != nil {
		return err
	}
	p.cmd = cmd
	go func() {
		_ = cmd.Wait() // Its state says all.
		close(p.ended)
	}()
	return nil
}

func (p *process) Connected() bool { return p.front.userAgent.Load() != nil }

func (p *process) Busy() bool { return busy(p.cmd.Process.Pid) }

func (p *process) Ended() <-chan struct{} { return p.ended }

// end returns once the process and all that it started are gone.
func (p *process) end() {
	p.once.Do(func() {
		if p.guard == nil {
			return
		}
		select {
		case <-p.ended:
		default:
			p.killed = true
		}
		// The guard has not been waited for, so the group's number is still ours.
		_ = syscall.Kill(-p.guard.Process.Pid, syscall.SIGKILL)
		if p.cmd != nil {
			_ = p.cmd.Process.Kill() // It may have left the group.
			<-p.ended
		}
		_ = p.guard.Wait()
		killOrphans()
	})
}

func (p *process) release() {
	if p.front != nil {
		_ = p.front.server.Close()
	}
	if p.unnamed != nil {
		_ = p.unnamed.Close()
	}
	if p.dir != "" {
		_ = os.RemoveAll(p.dir)
	}
}

// lastWordsTime is how long a process that has begun to print a crash gets to finish.
const lastWordsTime = 5 * time.Second

func (p *process) Kill() Remains {
	if p.output.dying.Load() {
		select {
		case <-p.ended:
		case <-time.After(lastWordsTime):
		}
	}
	p.end()
	defer p.release()
	p.output.drain()
	if agent := p.front.userAgent.Load(); agent != nil {
		p.binary.build.learn(*agent)
	}
	return p.remains()
}
