package report

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
)

func TestShellLineSurvivesAShell(t *testing.T) {
	words := []string{"plain", "", "two words", "it's", `"$HOME"`, "$(echo x)", "`echo x`", "*", "a\nb", "~", `\`, "#", ";"}
	output, err := exec.Command("sh", "-c", `printf '%s\0' `+ShellLine(words)).Output()
	if got := strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTextStaysText(t *testing.T) {
	for got, want := range map[string]string{
		Printable("a\x1b[2J\r\n\u202eé"):   "a�[2J���é",
		Code("a`b\n# c"):                   "`` a`b�# c ``",
		CodeBlock("text", "```\n<b>\n", 9): "``````text\n```\n<b>\n``````",
		CodeBlock("", "aébc", 2):           "```\na\n... and 3 more bytes\n```",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShardsCoverEveryNumberOnce(t *testing.T) {
	const rounds = 60
	for of := uint64(1); of <= 9; of++ {
		var all []uint64
		for index := range of {
			thirds := map[uint64]bool{}
			for n := range uint64(rounds) {
				all, thirds[Shard{index, of}.Nth(n)%3] = append(all, Shard{index, of}.Nth(n)), true
			}
			if len(thirds) < 3 {
				t.Errorf("shard %d/%d gets only some modes", index, of)
			}
		}
		if slices.Sort(all); len(slices.Compact(all)) != int(of*rounds) || all[len(all)-1] != of*rounds-1 {
			t.Errorf("%d shards give %v", of, all)
		}
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	var limit syscall.Rlimit
	if err := errors.Join(atomicfile.Write(path, []byte("old")), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)); err != nil {
		t.Fatal(err)
	}
	// A limit on file size fails a write half way, as a full disk does.
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	failure := atomicfile.Write(path, make([]byte, 2<<20))
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); failure == nil || string(data) != "old" || len(files) != 1 {
		t.Errorf("the write returned %v, and left %d bytes and %d files", failure, len(data), len(files))
	}
}
