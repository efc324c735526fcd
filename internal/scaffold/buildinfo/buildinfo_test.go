package buildinfo

import (
	"regexp"
	"runtime/debug"
	"testing"
)

func TestEachWayOfInstallingHasAName(t *testing.T) {
	const digest = ` \(sha256 [0-9a-f]{12}\)`
	for _, test := range []struct {
		way, stamp string
		main       debug.Module
		name       string
		downloaded bool
	}{
		{"go install", "", debug.Module{Version: "v0.1.0", Sum: "h1:x"}, `v0\.1\.0`, true},
		{"make", "0123456789ab", debug.Module{Version: "(devel)"}, "0123456789ab", false},
		{"make, with edits", "v0.1.0+dirty", debug.Module{Version: "(devel)"}, `v0\.1\.0\+dirty` + digest, false},
		{"go build", "", debug.Module{Version: "v0.1.0"}, `v0\.1\.0`, false},
		{"go build -buildvcs=false", "", debug.Module{Version: "(devel)"}, "devel" + digest, false},
		{"a directory replace", "", debug.Module{Version: "v0.1.0", Replace: &debug.Module{Version: "(devel)"}}, "devel" + digest, false},
	} {
		b := of(test.stamp, test.main)
		if !regexp.MustCompile("^"+test.name+"$").MatchString(b.String()) || b.Downloaded != test.downloaded {
			t.Errorf("%s: got %q, downloaded %v", test.way, b, b.Downloaded)
		}
	}
}
