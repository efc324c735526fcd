package run

import (
	"io"
	"os"
	"strconv"

	"github.com/schedshake/schedshake/internal/judge/stacks"
)

const raceLogVariable = "SCHEDSHAKE_RACE_LOG"

// RaceEnvironment returns the variables that make a child process report every race
// each time, to a file that starts with the prefix, and keep its exit code.
func RaceEnvironment(prefix string) map[string]string {
	return map[string]string{
		raceLogVariable: prefix,
		"GORACE":        `suppress_equal_stacks=0 suppress_equal_addresses=0 atexit_sleep_ms=0 exitcode=0 halt_on_error=0 log_path="` + prefix + `"`,
	}
}

// raceLog reads the reports that the detector has written since the last time.
type raceLog struct {
	errors int
	offset int64
}

// races is one for all Runners, as the detector is.
var races raceLog

func (l *raceLog) take() []string {
	before := l.errors
	if l.errors = raceErrors(); l.errors == before {
		return nil
	}
	unread := []string{"The race detector wrote its report to standard error."}
	prefix := os.Getenv(raceLogVariable)
	if prefix == "" {
		return unread
	}
	file, err := os.Open(prefix + "." + strconv.Itoa(os.Getpid()))
	if err != nil {
		return unread
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.NewSectionReader(file, l.offset, 1<<30))
	l.offset += int64(len(text))
	if reports := stacks.SplitRaces(string(text)); err == nil && len(reports) > 0 {
		return reports
	}
	return unread
}
