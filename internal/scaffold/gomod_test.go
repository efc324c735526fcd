package scaffold

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/scaffold/buildinfo"
)

func TestTheModuleGetsTheSourceOfThisProgram(t *testing.T) {
	here, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	replaced := fmt.Sprintf("%s => %q", module, here)
	for _, test := range []struct {
		way, flag    string
		build        buildinfo.Build
		source, want string
	}{
		{"go install", "", buildinfo.Build{Version: "v0.1.0", Downloaded: true}, here, "/targets/kube v0.1.0"},
		{"make dist", "", buildinfo.Build{Version: "0123456789ab"}, module, "/targets/kube 0123456789ab"},
		{"make stress", "", buildinfo.Build{Version: "0123456789ab"}, here, replaced},
		{"make dist, with edits", "", buildinfo.Build{Version: "v0.1.0+dirty"}, module, "name a checkout of schedshake with --schedshake"},
		{"a named checkout", "../..", buildinfo.Build{Version: "v0.1.0", Downloaded: true}, module, replaced},
		{"a wrong checkout", ".", buildinfo.Build{}, here, "is not a checkout of schedshake"},
	} {
		var p plan
		err := p.addSchedshake(test.flag, test.build, test.source)
		if got := fmt.Sprint(p.directives(), err); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, want %s", test.way, got, test.want)
		}
	}
}
