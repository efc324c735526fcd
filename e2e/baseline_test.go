package e2e

import (
	"strings"
	"testing"
)

func TestAChangeIsJudgedAgainstItsBase(t *testing.T) {
	need(t, "git")
	dir := toyModule(t)
	git := func(args ...string) string {
		return run(t, 0, append([]string{"git", "-C", dir, "-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
	}
	// version writes the toy with its bug or without, or so that it does not build.
	version := func(careless string) {
		write(t, dir, "toy_test.go", strings.Replace(read(t, "e2e/testdata/dialect/toy_test.go"), "harness.Fuzz(f, toy{}", "harness.Fuzz(f, toy{"+careless+"}", 1))
	}
	git("init", "--quiet")
	for _, tag := range []string{"false", "true", "broken"} {
		version(tag)
		git("add", ".")
		git("commit", "--quiet", "--message", tag)
		git("tag", tag)
	}
	for _, c := range []struct {
		now, baseline string
		code          int
		says          string
	}{
		{"true", "git:false", 1, "signature: has-ticket: not granted"},
		{"true", "git:true", 0, "there before the change: has-ticket: not granted"},
		{"false", "git:true", 0, "fixed by the change: has-ticket: not granted"},
		{"false", "git:broken", 3, ""},
		{"false", "git:--all", 3, ""},
		{"false", "no-such-folder", 3, ""},
	} {
		version(c.now)
		before := git("status", "--porcelain", "--ignored", "--branch")
		report := run(t, c.code, stress, "run", dir, "--baseline", c.baseline, "--locks=false", "--fuzz", "FuzzCareful", "--scenarios", "64", "--seed", "1", "--out", t.TempDir())
		if !strings.Contains(report, c.says) {
			t.Errorf("%s against %s does not say %q:\n%s", c.now, c.baseline, c.says, report)
		}
		if after := git("status", "--porcelain", "--ignored", "--branch"); after != before {
			t.Errorf("the checkout was\n%s\nand is\n%s", before, after)
		}
	}
}
