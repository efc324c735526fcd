package known

import (
	"strings"
	"testing"
)

func entry(t *testing.T, fields string) List {
	t.Helper()
	list, err := Parse("f", []byte("version: 1\nknown: [{"+fields+"}]"))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, signature string
		want               bool
	}{
		{"a: b", "a: b", true},
		{"a: b", "a: b, and more", false},
		{"a:\u00a0b ", "a: b", true},
		{"a: b", "xa: b", false},
		{"a: b*", "a: b, and more", true},
		{"a: b.", "a: bc", false},
		{"a: in (*Queue).Pop", "a: in (*Queue).Pop", true},
		{"a: in (*Queue).Pop", "a: in (*OtherQueue).Pop", false},
		{"a: b", "a: b [x] [y]", true},
		{"a: b [x]", "a: b [x] [y]", true},
		{"a: b [y]", "a: b [x] [y]", false},
		{"a: b [x]", "a: b", false},
	} {
		if got := entry(t, "signature: '"+c.pattern+"'").Covers(c.signature); got != c.want {
			t.Errorf("%q against %q: got %t", c.pattern, c.signature, got)
		}
	}
}

func TestVersions(t *testing.T) {
	for _, c := range []struct {
		versions, release string
		want              bool
	}{
		{">=1.35.0 <1.37.3", "v1.37.2", true},
		{">=1.35.0 <1.37.3", "v1.37.3", false},
		{">=1.35.0, <1.37.3", "v1.34.9", false},
		{"1.36", "v1.36.3", true},
		{"<=1.36", "v1.36.3", true},
		{"1.40", "v1.4.0", false},
		{"1.35 || >=1.37", "v1.36.0", false},
		{"1.35 || >=1.37", "v1.38.0-alpha.1", true},
		{">=1.35", "", true},
		{"<1.38", "", false},
	} {
		if got := len(entry(t, "signature: a, versions: '"+c.versions+"'").For(c.release)) == 1; got != c.want {
			t.Errorf("%q for %q: got %t", c.versions, c.release, got)
		}
	}
}

func TestParseNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"known: []":                    "f:1: not a list of known findings",
		"version: 1\nknown:\n- sig: a": `f:3: unknown field "sig"`,
		"version: 1\nknown:\n- {signature: a, needs: [luck]}": `f:3: "luck" is not a need`,
		"version: 1\nknown:\n-":                               "f:3: an entry needs a signature",
		"version: 1\nknown:\n- signature: a:":                 "f:3: mapping values are not allowed",

		"version: 1\nknown:\n- signature: a\n  versions: newest":    `f:4: versions: "newest" is not a range`,
		"version: 1\nknown:\n- signature: a\n  versions: '1.35 ||'": `f:4: versions: `,
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
