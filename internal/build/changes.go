package build

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/schedshake/schedshake/internal/coverage"
)

// Changed returns the numbers of the blocks that have a line which differs from another build's. Where
// lines were only taken out, those on both sides count.
func (b Worker) Changed(blocks coverage.Profile, other Worker) (numbers []uint32) {
	files := map[string][]bool{}
	for number, block := range blocks {
		changed, known := files[block.File]
		if ours, theirs := b.Sources[block.Package()].Dir, other.Sources[block.Package()].Dir; !known && ours != theirs {
			var old []string
			if theirs != "" {
				old = codeLines(filepath.Join(theirs, path.Base(block.File)))
			}
			changed = changedLines(old, codeLines(filepath.Join(ours, path.Base(block.File))))
			files[block.File] = changed
		}
		if block.Statements > 0 && block.EndLine < len(changed) && slices.Contains(changed[block.StartLine:block.EndLine+1], true) {
			numbers = append(numbers, uint32(number))
		}
	}
	return numbers
}

// codeLines returns a file's lines without their indentation, and "" for one that is a comment.
func codeLines(file string) (lines []string) {
	text, _ := os.ReadFile(file) // One that is missing is new as a whole.
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "//") {
			line = ""
		}
		lines = append(lines, line)
	}
	return lines
}

// changedLines is indexed by the number of a line, from 1.
func changedLines(old, next []string) []bool {
	changed := make([]bool, len(next)+2)
	if slices.Equal(old, next) {
		return changed
	}
	for _, op := range difflib.NewMatcher(old, next).GetOpCodes() {
		removed, added := strings.Join(old[op.I1:op.I2], ""), strings.Join(next[op.J1:op.J2], "")
		switch {
		case removed == added:
		case added == "":
			changed[op.J1], changed[op.J2+1] = true, true
		default:
			for i := op.J1; i < op.J2; i++ {
				changed[i+1] = changed[i+1] || next[i] != ""
			}
		}
	}
	return changed
}
