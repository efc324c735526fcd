package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
)

const (
	summaryFile    = "summary.json"
	summaryVersion = 1
)

// Write saves summary.json in a folder.
func (s Summary) Write(dir string) error {
	s.Version = summaryVersion
	// Readers get lists, never null.
	s.NotChecked, s.Findings = append([]string{}, s.NotChecked...), append([]Finding{}, s.Findings...)
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, summaryFile), append(data, '\n'))
}

// ReadSummary reads a folder's summary.json. Errors start with the folder or the file.
func ReadSummary(dir string) (s Summary, err error) {
	path := filepath.Join(dir, summaryFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, fmt.Errorf("%s has no %s: its run is missing, or was killed", dir, summaryFile)
	} else if err != nil {
		return s, err
	}
	err = json.Unmarshal(data, &s)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return s, fmt.Errorf("%s:%d: cut off or damaged: %w", path, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	} else if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	if s.Version != summaryVersion {
		return s, fmt.Errorf("%s: unknown version %d: this build reads version %d", path, s.Version, summaryVersion)
	}
	for _, f := range s.All() {
		if f.Repro != "" && (!filepath.IsLocal(f.Repro) || filepath.Dir(f.Repro) == ".") {
			return s, fmt.Errorf("%s: the repro %q is not in a folder under %s", path, f.Repro, dir)
		}
	}
	return s, nil
}

// NewFolder makes a folder in dir and returns its name, which has a number at its end if
// an earlier run has taken the one that is wanted.
func NewFolder(dir, wanted string) (name string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return wanted, err
	}
	name = wanted
	for n := 2; ; n++ {
		if err := os.Mkdir(filepath.Join(dir, name), 0o777); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
}
