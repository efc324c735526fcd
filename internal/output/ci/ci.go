// Package ci tells continuous-integration systems the outcome of a run.
package ci

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/report"
)

// Publish writes junit.xml in the run's folder, a copy where Prow looks, and the summary of
// a GitHub Actions step.
func Publish(s report.Summary, dir string) error {
	text := func(f report.Finding) string {
		if data, err := os.ReadFile(filepath.Join(dir, filepath.Dir(f.Repro), "report.txt")); err == nil {
			return string(data)
		}
		return f.Message
	}
	data, err := junit(s, text)
	if err != nil {
		return err
	}
	err = atomicfile.Write(filepath.Join(dir, report.JUnitFile), data)
	if artifacts := os.Getenv("ARTIFACTS"); artifacts != "" {
		name := "junit_schedshake.xml"
		if s.Shard.Of > 0 {
			name = fmt.Sprintf("junit_schedshake_%d.xml", s.Shard.Index)
		}
		err = errors.Join(err, atomicfile.Write(filepath.Join(artifacts, name), data))
	}
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		err = errors.Join(err, appendTo(path, stepSummary(s, text)))
	}
	return err
}

// appendTo adds to a file that the runner has made, and that other commands add to too.
func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
