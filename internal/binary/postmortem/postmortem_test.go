package postmortem_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/binary/postmortem"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

const (
	stack = "\n\ngoroutine 7 [running]:\nexample.com/slots.(*Plugin).Filter(0xc000010000)\n\t/src/slots.go:12 +0x1d\n"
	// exitTwo is how wait reports the exit code of a Go program that has crashed.
	exitTwo = syscall.WaitStatus(2 << 8)
)

func signatureOf(d *postmortem.Death) string {
	for _, finding := range run.JudgeDeath(&history.History{Crash: d.Text}, judge.All()).Findings {
		if finding.Rule == "no-crash" {
			return finding.Signature
		}
	}
	return ""
}

func TestPostMortem(t *testing.T) {
	for _, c := range []struct {
		output string
		status syscall.WaitStatus
		want   string
		killed bool
	}{
		{"a log line\npanic: no room" + stack, exitTwo, "no-crash: panic in slots.(*Plugin).Filter", false},
		{"panic: only logged\nfatal error: concurrent map writes" + stack, exitTwo, "no-crash: concurrent map access in slots.(*Plugin).Filter", false},
		{"panic: only logged\n", 1 << 8, "no-crash: exit", false},
		{"", syscall.WaitStatus(syscall.SIGKILL), "no-crash: exit", true},
	} {
		if d := postmortem.Examine(c.output, c.status); signatureOf(d) != c.want || d.Signaled != c.killed {
			t.Errorf("%q: got %q, killed %t", c.output, signatureOf(d), d.Signaled)
		}
	}
}

// FuzzPostMortem checks that whatever a dying process prints is a finding, with a signature
// of one line.
func FuzzPostMortem(f *testing.F) {
	f.Add("panic: no room"+stack, uint32(exitTwo))
	f.Add("fatal error: stack overflow"+stack+stack, uint32(exitTwo))
	f.Add("F0101 fatal\ngoroutine 1 gp=0x1 m=0 [running, synctest bubble 3]:\nmain.f[...]()\ncreated by main.g", uint32(1<<8))
	f.Fuzz(func(t *testing.T, output string, status uint32) {
		if got := signatureOf(postmortem.Examine(output, syscall.WaitStatus(status))); got == "" || strings.Contains(got, "\n") {
			t.Errorf("got the signature %q", got)
		}
	})
}
