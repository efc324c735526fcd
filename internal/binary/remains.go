package binary

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/binary/postmortem"
	"github.com/schedshake/schedshake/internal/judge/stacks"
)

func (p *process) remains() Remains {
	text := p.output.tail.String()
	r := Remains{Output: postmortem.End(text), MutationDetector: p.output.detector, RaceDetector: p.binary.build.race}

	files, _ := os.ReadDir(p.dir)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), raceFile+".") {
			data, _ := os.ReadFile(filepath.Join(p.dir, file.Name())) // What was read is all that there is.
			r.Races, r.RaceDetector = append(r.Races, wholeRaces(string(data))...), true
		}
	}
	// A wrapper may have sent them to standard error after all.
	r.Races = append(r.Races, wholeRaces(text)...)
	r.RaceDetector = r.RaceDetector || len(r.Races) > 0

	status, _ := p.cmd.ProcessState.Sys().(syscall.WaitStatus)
	if !p.killed || status.Signal() != syscall.SIGKILL {
		r.Status = p.cmd.ProcessState.String()
		explain(&r, text, status)
	}
	return r
}

// wholeRaces leaves out a report that the end of the process cut short.
func wholeRaces(text string) []string {
	return stacks.SplitRaces(text[:max(0, strings.LastIndex(text, "=================="))])
}

// excuses lists the ways in which a busy or crowded machine ends a sound scheduler.
var excuses = []struct {
	words  *regexp.Regexp
	reason string
}{
	{regexp.MustCompile(`(?i)leader ?election lost|lost lease|failed to renew lease`), "the scheduler lost its lease"},
	{regexp.MustCompile(`address already in use`), "a port of the scheduler's was in use"},
	{regexp.MustCompile(`TLS handshake timeout|Client\.Timeout exceeded|i/o timeout|client connection lost|"https://127\.0\.0\.1:\S+: context deadline exceeded`), "a request of the scheduler's timed out"},
	{regexp.MustCompile(`failed to create new OS thread|pthread_create failed|too many open files|no space left on device`), "the machine ran out of resources"},
}

var detectorPanic = regexp.MustCompile(`^panic: cache .* modified`)

// explain says why a process ended by itself.
func explain(r *Remains, text string, status syscall.WaitStatus) {
	death := postmortem.Examine(text, status)
	cause, _, _ := strings.Cut(death.Text, "\n")
	if detectorPanic.MatchString(cause) {
		r.Altered, r.Excuse = alterations(text, cause)
		return
	}
	if !death.Crashed {
		cause = lastLines(text)
	}
	for _, excuse := range excuses {
		if excuse.words.MatchString(cause) {
			r.Excuse = excuse.reason
			return
		}
	}
	// A shell passes a child's signal on as 128 and its number.
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		if status.Signal() == signal || status.ExitStatus() == 128+int(signal) {
			r.Excuse = "something outside killed the scheduler"
			return
		}
	}
	r.Crash = death.Text
}

// lastLines returns the last few lines of a log, without the stack that may follow them.
func lastLines(text string) string {
	const most = 3
	var lines []string
	all := strings.Split(strings.TrimSpace(text), "\n")
	for i := len(all) - 1; i >= 0 && len(lines) < most; i-- {
		if strings.HasPrefix(all[i], "\t") {
			i-- // The function's line goes with its source.
		} else if all[i] != "" && !strings.HasPrefix(all[i], "goroutine ") {
			lines = append(lines, all[i])
		}
	}
	return strings.Join(lines, "\n")
}

// mostChangedLines keeps the detail of a mutation to a screen.
const mostChangedLines = 60

func alterations(text, cause string) (altered []history.Alteration, excuse string) {
	reports := stacks.ParseAlterations(text)
	for _, a := range reports {
		if !a.Harmless {
			altered = append(altered, history.Alteration{Kind: a.Kind, Field: a.Field, Detail: strings.Join(append([]string{cause}, a.Lines[:min(len(a.Lines), mostChangedLines)]...), "\n")})
		}
	}
	if len(reports) == 0 {
		// The report goes to standard output, which a wrapper may have taken.
		cache := strings.Fields(cause)[2]
		return []history.Alteration{{Kind: cache[strings.LastIndex(cache, ".")+1:], Detail: cause}}, ""
	} else if len(altered) == 0 {
		return nil, "the mutation detector took the printing of a quantity for a change"
	}
	return altered, ""
}
