package kube

import (
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"
)

func TestReleases(t *testing.T) {
	if !strings.HasPrefix(release(), "v1.") {
		t.Errorf("the release of this build is %q", release())
	}
	for release, want := range map[string]string{"v1.34.4": "refused", "v1.35.0": "", "v1.37.3": "", "v1.38.0-rc.0": "", "v1.39.0-alpha.1": "warned"} {
		got := ""
		if checkRelease(release) != nil {
			got = "refused"
		} else if len(releaseWarnings(release)) > 0 {
			got = "warned"
		}
		if got != want {
			t.Errorf("release %q: got %q, want %q", release, got, want)
		}
	}
}

func TestTheBaseReleaseOfABuild(t *testing.T) {
	tagged, copied := t.TempDir(), t.TempDir()
	for _, args := range []string{"init", "-c user.name=a -c user.email=a@example.com commit --allow-empty -m a", "tag v1.37.4", "-c user.name=a -c user.email=a@example.com commit --allow-empty -m b"} {
		if output, err := exec.Command("git", append([]string{"-C", tagged}, strings.Fields(args)...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	if err := os.CopyFS(copied, fstest.MapFS{"CHANGELOG/CHANGELOG-1.37.md": {Data: []byte("- [v1.37.1](#v1371)\n\n# v1.37.1\n\n# v1.37.0\n")}}); err != nil {
		t.Fatal(err)
	}
	const cached = "/cache/k8s.io/kubernetes@v1.37.2"
	kubernetes := func(version string, replace *debug.Module) []*debug.Module {
		return []*debug.Module{{Path: "k8s.io/kubernetes", Version: version, Replace: replace}}
	}
	for _, c := range []struct {
		dir     string
		modules []*debug.Module
		want    string
	}{
		{cached, nil, "v1.37.2"},
		{"vendor/k8s.io/kubernetes", kubernetes("v1.37.2", nil), "v1.37.2"},
		{cached, kubernetes("v1.37.9", &debug.Module{Path: "k8s.io/kubernetes", Version: "v1.37.2"}), "v1.37.2"},
		{cached, append(kubernetes("v1.37.2", nil), &debug.Module{Path: "k8s.io/kube-scheduler", Replace: &debug.Module{Path: "../mine"}}), "v1.37.2+modified"},
		{tagged, kubernetes("v1.35.0", &debug.Module{Path: tagged}), "v1.37.4+modified"},
		{copied, nil, "v1.37.2+modified"},
		{"/cache/example.com/kubernetes@v1.37.3-k3s1", nil, "v1.37.3+modified"},
		{"/cache/example.com/kubernetes@v1.37.9-0.20260101000000-0123456789ab", nil, "v1.37.0+modified"},
	} {
		if got := originOf(c.dir, c.modules, "1.37").String(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.dir, got, c.want)
		}
	}
}
