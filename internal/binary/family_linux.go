package binary

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of every descendant that loses its own, even
// one that has left for a session of its own.
func adoptOrphans() {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, the process group still ends.
}

// killOrphans ends every child of this process, and so in turn their children.
func killOrphans() {
	for killed := true; killed; {
		killed = false
		for _, pid := range children(threads(os.Getpid())) {
			// A child's number stays its own until it has been waited for.
			if unix.Kill(pid, unix.SIGKILL) == nil {
				_, err := unix.Wait4(pid, nil, 0, nil)
				killed = killed || err == nil || err == unix.EINTR
			}
		}
	}
}

// threads returns the folder of each thread of a process.
func threads(pid int) (dirs []string) {
	dir := "/proc/" + strconv.Itoa(pid) + "/task"
	entries, _ := os.ReadDir(dir) // It may have ended.
	for _, entry := range entries {
		dirs = append(dirs, filepath.Join(dir, entry.Name()))
	}
	return dirs
}

func children(threads []string) (pids []int) {
	for _, dir := range threads {
		list, _ := os.ReadFile(dir + "/children")
		for word := range strings.FieldsSeq(string(list)) {
			if pid, err := strconv.Atoi(word); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// busy reports whether a thread of a process or of a descendant runs, or waits for a
// processor or a disk.
func busy(pid int) bool {
	all := threads(pid)
	return slices.ContainsFunc(all, func(dir string) bool {
		stat, _ := os.ReadFile(dir + "/stat")
		state := stat[bytes.LastIndexByte(stat, ')')+1:]
		return bytes.HasPrefix(state, []byte(" R")) || bytes.HasPrefix(state, []byte(" D"))
	}) || slices.ContainsFunc(children(all), busy)
}
