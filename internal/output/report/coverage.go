package report

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/schedshake/schedshake/internal/coverage"
	"github.com/schedshake/schedshake/internal/format/atomicfile"
)

// ProfileFile is the name of the Go coverage profile in an output folder.
const ProfileFile = "coverage.out"

// WriteProfile leaves no file for a build that has no counters, and so no earlier run's either.
func WriteProfile(dir string, profile coverage.Profile) error {
	if len(profile) > 0 {
		return atomicfile.Write(filepath.Join(dir, ProfileFile), profile.Text())
	}
	if err := os.Remove(filepath.Join(dir, ProfileFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Coverage says how much of the code under test the scenarios reached.
type Coverage struct {
	coverage.Share
	// Plugins is by the import path of a package, and counts those beneath it.
	Plugins map[string]coverage.Share `json:"plugins,omitempty"`
	// ChangedBlocks counts the blocks that differ from the baseline's, and UnreachedChanges names those that never ran.
	ChangedBlocks    int      `json:"changed_blocks,omitempty"`
	UnreachedChanges []string `json:"unreached_changes,omitempty"`
}

// Measure takes the shares from a profile, and drops the changes that it has reached.
func (c *Coverage) Measure(profile coverage.Profile) {
	c.Share = profile.Share()
	for pkg := range c.Plugins {
		c.Plugins[pkg] = profile.Share(pkg)
	}
	reached := map[string]bool{}
	for _, block := range profile {
		reached[block.Span()] = block.Count > 0
	}
	c.UnreachedChanges = slices.DeleteFunc(c.UnreachedChanges, func(span string) bool { return reached[span] })
}

// mostUnreached is as many as are worth a line each. The summary has all.
const mostUnreached = 20

var columns = regexp.MustCompile(`\.\d+,(\d+)\.\d+$`)

func (c *Coverage) lines() (lines []string) {
	if c == nil {
		return nil
	}
	for _, pkg := range slices.Sorted(maps.Keys(c.Plugins)) {
		lines = append(lines, fmt.Sprintf("reached of %s: %s", pkg, c.Plugins[pkg]))
	}
	lines = append(lines, fmt.Sprintf("reached in all: %s, see %s", c.Share, ProfileFile))
	if c.ChangedBlocks > 0 {
		lines = append(lines, fmt.Sprintf("reached of the change: %d of %d blocks", c.ChangedBlocks-len(c.UnreachedChanges), c.ChangedBlocks))
	}
	for _, span := range c.UnreachedChanges[:min(len(c.UnreachedChanges), mostUnreached)] {
		lines = append(lines, "changed, and never reached: "+columns.ReplaceAllString(span, "-$1"))
	}
	return lines
}
