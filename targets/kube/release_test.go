package kube

import (
	"strings"
	"testing"
)

func TestReleases(t *testing.T) {
	if !strings.HasPrefix(release(), "v1.") {
		t.Errorf("the release of this build is %q", release())
	}
	for release, want := range map[string]string{"v1.34.4": "refused", "v1.35.0": "", "v1.37.3": "", "v1.38.0-alpha.1": "warned", "": "warned"} {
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
