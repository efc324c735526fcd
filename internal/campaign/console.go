package campaign

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/schedshake/schedshake/internal/output/report"
)

// Console is where a command speaks. Results go to Out, and progress to Err: as one
// live line on a terminal, and as a line now and then in a log.
type Console struct {
	Out, Err io.Writer

	mu  sync.Mutex
	bar *progressbar.ProgressBar
}

func (c *Console) write(w io.Writer, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	// There is nowhere left to report a failure to print.
	_, _ = io.WriteString(w, text)
}

func (c *Console) print(text string) {
	if wantsColor(isTerminal(c.Out)) {
		text = verdictWord.ReplaceAllStringFunc(text, func(word string) string { return colors[word] + word + "\x1b[0m" })
	}
	c.write(c.Out, text)
}

var (
	verdictWord = regexp.MustCompile(`(?m)^(FAIL|PASS)`)
	colors      = map[string]string{"FAIL": "\x1b[1;31m", "PASS": "\x1b[1;32m"}
)

func wantsColor(terminal bool) bool {
	return terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (c *Console) note(line string) { c.write(c.Err, report.Printable(line)+"\n") }
func (c *Console) warn(line string) { c.note("warning: " + line) }

// phase is a stretch of work with a live line.
type phase struct{ end func() }

// A terminal's line is redrawn, but a log keeps each one.
const (
	terminalInterval = 200 * time.Millisecond
	logInterval      = 10 * time.Second
)

// phase shows the name, and what status returns, until the phase ends.
func (c *Console) phase(name string, status func() string) phase {
	start, interval := time.Now(), logInterval
	var bar *progressbar.ProgressBar
	if isTerminal(c.Err) {
		interval = terminalInterval
		bar = progressbar.NewOptions(-1, progressbar.OptionSetWriter(c.Err), progressbar.OptionSpinnerType(14),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionSetSpinnerChangeInterval(0))
	} else {
		c.note(name)
	}
	show := func() {
		line := fmt.Sprintf("%s, %v", name, time.Since(start).Round(time.Second))
		if status != nil {
			line += ": " + status()
		}
		if bar == nil {
			c.note(line)
			return
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.bar = bar
		bar.Describe(report.Printable(line))
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				show()
			case <-stop:
				return
			}
		}
	}()
	return phase{end: sync.OnceFunc(func() {
		close(stop)
		<-stopped
		c.note(fmt.Sprintf("%s took %v", name, time.Since(start).Round(100*time.Millisecond)))
		c.mu.Lock()
		defer c.mu.Unlock()
		c.bar = nil
	})}
}
