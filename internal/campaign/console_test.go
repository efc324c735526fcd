package campaign

import "testing"

func TestColorIsForTerminalsThatWantIt(t *testing.T) {
	for _, c := range []struct {
		terminal      bool
		noColor, term string
		want          bool
	}{{true, "", "xterm", true}, {false, "", "xterm", false}, {true, "1", "xterm", false}, {true, "", "dumb", false}} {
		t.Setenv("NO_COLOR", c.noColor)
		t.Setenv("TERM", c.term)
		if got := wantsColor(c.terminal); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
