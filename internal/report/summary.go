package report

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/schedshake/schedshake/internal/run"
)

// Summary is summary.json.
type Summary struct {
	Version       int    `json:"version"`
	Target        string `json:"target"`
	TargetVersion string `json:"target_version,omitempty"`
	Seed          uint64 `json:"seed"`
	Race          bool   `json:"race"`
	LockControl   bool   `json:"lock_control"`
	// NoLockControl says why lock control was wanted and could not be had.
	NoLockControl string `json:"no_lock_control,omitempty"`
	Interrupted   bool   `json:"interrupted,omitempty"`
	// ProvedNothing says why a run without findings is no evidence.
	ProvedNothing string `json:"proved_nothing,omitempty"`

	Scenarios      int      `json:"scenarios"`
	Steps          int      `json:"steps"`
	ElapsedSeconds float64  `json:"elapsed_seconds"`
	Binds          int      `json:"binds"`
	Evictions      int      `json:"evictions"`
	NotChecked     []string `json:"not_checked"`
	run.Stats
	Findings []Finding `json:"findings"`
}

// Finding is one signature in a Summary.
type Finding struct {
	Rule      string `json:"rule"`
	Signature string `json:"signature"`
	Message   string `json:"message"`
	Known     bool   `json:"known"`
	Link      string `json:"link,omitempty"`
	// Repro is relative to the summary's folder.
	Repro            string  `json:"repro"`
	Steps            int     `json:"steps"`
	Hits             int     `json:"hits"`
	FirstSeenSeconds float64 `json:"first_seen_seconds"`
	Reproduced       int     `json:"reproduced"`
	Attempts         int     `json:"attempts"`
	WithoutPlugins   *bool   `json:"fails_without_plugins,omitempty"`
	// Variants holds repros of later hits that shrank to other kinds of step. They
	// may be other bugs.
	Variants []string `json:"variants,omitempty"`
}

// Write saves summary.json in a folder.
func (s Summary) Write(dir string) error {
	s.Version = 1
	// Readers get lists, never null.
	s.NotChecked, s.Findings = append([]string{}, s.NotChecked...), append([]Finding{}, s.Findings...)
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return WriteFile(filepath.Join(dir, "summary.json"), append(data, '\n'))
}

// WriteFile writes a file atomically, and creates its folder.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}

// Text says what a campaign exercised and how it ended.
func (s Summary) Text() string {
	var out strings.Builder
	line := func(format string, args ...any) { out.WriteString(Printable(fmt.Sprintf(format, args...)) + "\n") }
	line("%d scenarios of %s in %.1fs (%.0f a second), seed %d", s.Scenarios, strings.TrimSpace(s.Target+" "+s.TargetVersion),
		s.ElapsedSeconds, float64(s.Scenarios)/max(s.ElapsedSeconds, 1e-3), s.Seed)
	if len(s.Counts) > 0 {
		line("exercised: %s", counts(s.Counts))
	}
	for _, plugin := range slices.Sorted(maps.Keys(s.Plugins)) {
		line("plugin %s: %s", plugin, counts(s.Plugins[plugin]))
	}
	if len(s.NotChecked) > 0 {
		line("not checked: %s", strings.Join(s.NotChecked, ", "))
	}
	known := 0
	for _, finding := range s.Findings {
		if finding.Known {
			known++
		}
	}
	line("findings: %d new, %d known", len(s.Findings)-known, known)
	return out.String()
}

func counts(figures map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		parts = append(parts, fmt.Sprint(figures[name], " ", name))
	}
	return strings.Join(parts, ", ")
}
