package merge

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/cover"

	"github.com/schedshake/schedshake/internal/coverage"
	"github.com/schedshake/schedshake/internal/output/report"
)

// joinCoverage adds up the profiles of the parts that have one.
func joinCoverage(total *report.Summary, out string, parts []part) error {
	const header = "mode: count\n"
	text := []byte(header)
	for _, p := range parts {
		data, err := os.ReadFile(filepath.Join(p.dir, report.ProfileFile))
		if p.Coverage == nil || err != nil {
			continue
		}
		text = append(text, bytes.TrimPrefix(data, []byte(header))...)
		if total.Coverage == nil {
			total.Coverage = &report.Coverage{Plugins: maps.Clone(p.Coverage.Plugins), ChangedBlocks: p.Coverage.ChangedBlocks, UnreachedChanges: slices.Clone(p.Coverage.UnreachedChanges)}
		}
	}
	files, err := cover.ParseProfilesFromReader(bytes.NewReader(text))
	if err != nil {
		total.Coverage, total.Incomplete = nil, append(total.Incomplete, fmt.Sprintf("the files %s cannot be added up: %v", report.ProfileFile, err))
	}
	var profile coverage.Profile
	for _, file := range files {
		for _, b := range file.Blocks {
			profile = append(profile, coverage.Block{
				File: file.FileName, StartLine: b.StartLine, StartColumn: b.StartCol, EndLine: b.EndLine, EndColumn: b.EndCol, Statements: b.NumStmt, Count: b.Count,
			})
		}
	}
	if total.Coverage != nil {
		total.Coverage.Measure(profile)
	}
	return report.WriteProfile(out, profile)
}
