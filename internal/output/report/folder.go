package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// JUnitFile is the name of the report for CI in an output folder.
const JUnitFile = "junit.xml"

// Claim makes an output folder this process's own until release is called, and sees that it can be
// written. It puts an earlier run's verdict aside, which must never pass for this one's.
func Claim(dir string) (release func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	release = func() { _ = folder.Close() }
	// The lock goes with the process. A file system that has no such locks gives another error.
	if errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		err = fmt.Errorf("another run is writing to %s", dir)
	} else {
		err = cmp.Or(CheckWritable(dir), keepEarlierSummary(dir))
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}

// CheckWritable fails unless a file can be made in the folder.
func CheckWritable(dir string) error {
	trial, err := os.CreateTemp(dir, ".trial")
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", dir, errors.Unwrap(err))
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// Withdraw puts aside the verdict in an output folder, if there is one and no run is under way.
func Withdraw(dir string) {
	if _, err := os.Stat(filepath.Join(dir, summaryFile)); err == nil {
		if release, err := Claim(dir); err == nil {
			release()
		}
	}
}

// keepEarlierSummary renames the summary, which is the index of that run's repros.
func keepEarlierSummary(dir string) error {
	if err := os.Remove(filepath.Join(dir, JUnitFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for n := 1; ; n++ {
		earlier := filepath.Join(dir, fmt.Sprintf("summary-%d.json", n))
		if _, err := os.Lstat(earlier); err == nil {
			continue
		}
		if err := os.Rename(filepath.Join(dir, summaryFile), earlier); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
}
