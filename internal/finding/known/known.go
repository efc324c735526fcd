// Package known reads lists of findings that do not fail a run.
package known

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

// Entry is one known bug.
type Entry struct {
	// Signature must match a finding's whole signature. A * stands for any text,
	// but for the one in a method's name, such as (*Queue). Circumstances in square
	// brackets at the end of the finding's signature may be left out.
	Signature string `json:"signature"`
	// Versions limits the entry to some releases of the target: comparisons such as
	// ">=1.35.0 <1.37.3", with "||" between alternatives.
	Versions string `json:"versions,omitempty"`
	Link     string `json:"link,omitempty"`
	Reason   string `json:"reason"`

	pattern *regexp.Regexp
}

// List is the entries of one or more files.
type List []Entry

// Load reads a file.
func Load(path string) (List, error) {
	data, err := strictyaml.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a file's text. Errors start with the name and the line.
func Parse(name string, data []byte) (List, error) {
	file, err := strictyaml.Parse(name, data)
	if err != nil || len(file.Documents) == 0 {
		return nil, err
	}
	root, err := file.Only("a list of known findings", "1")
	if err != nil {
		return nil, err
	}
	file.Special = func(node *yaml.Node, into any) (bool, error) {
		entry, ok := into.(*Entry)
		if !ok {
			return false, nil
		}
		if err := file.Decode(node, entry); err != nil {
			return true, err
		}
		if entry.Signature = evenSpaces(entry.Signature); entry.Signature == "" {
			return true, file.Errorf(node, "an entry needs a signature")
		}
		if _, err := covers(entry.Versions, version.MajorMinor(0, 0)); err != nil {
			return true, file.Errorf(strictyaml.Field(node, "versions"), "versions: %v", err)
		}
		pattern := strings.NewReplacer(`\(\*`, `\(\*`, `\*`, `.*`).Replace(regexp.QuoteMeta(entry.Signature))
		entry.pattern, err = regexp.Compile("^" + pattern + "$")
		return true, err
	}
	var document struct {
		Version int  `json:"version"`
		Known   List `json:"known"`
	}
	err = file.Decode(root, &document)
	return document.Known, err
}

// For returns the entries that apply to a release. For a build with no release
// number, such as a working tree, those are the ones with no upper bound.
func (l List) For(release string) List {
	current, err := version.ParseGeneric(release)
	if err != nil || current.Major()+current.Minor() == 0 {
		current = version.MajorMinor(1<<30, 0)
	}
	return slices.DeleteFunc(slices.Clone(l), func(e Entry) bool {
		applies, _ := covers(e.Versions, current) // Parse has checked it.
		return !applies
	})
}

// Match returns the first entry for a signature, or nil.
func (l List) Match(signature string) *Entry {
	if i := slices.IndexFunc(l, func(e Entry) bool { return e.Covers(signature) }); i >= 0 {
		return &l[i]
	}
	return nil
}

// Covers reports whether the entry is for the signature, or for a plainer form of it.
func (e Entry) Covers(signature string) bool {
	signature = evenSpaces(signature)
	return e.pattern.MatchString(signature) || slices.ContainsFunc(Plainer(signature), e.pattern.MatchString)
}

// evenSpaces undoes what a web page or a folded line does to a pasted signature.
func evenSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// Plainer lists what is left of a signature as its closing circumstances, each in square
// brackets, are taken off. The plainest comes first.
func Plainer(signature string) (forms []string) {
	for {
		open := strings.LastIndex(signature, " [")
		if open < 0 || !strings.HasSuffix(signature, "]") {
			return forms
		}
		signature = signature[:open]
		forms = slices.Insert(forms, 0, signature)
	}
}

// Plainest returns a signature without its circumstances.
func Plainest(signature string) string { return append(Plainer(signature), signature)[0] }

// covers reports whether a range has a release. An empty one has them all.
func covers(ranges string, current *version.Version) (bool, error) {
	if strings.TrimSpace(ranges) == "" {
		return true, nil
	}
	constraints, err := semver.NewConstraint(ranges)
	if err != nil {
		return false, fmt.Errorf("%q is not a range such as >=1.35.0 <1.37.3 || 1.38", ranges)
	}
	return constraints.Check(semver.New(uint64(current.Major()), uint64(current.Minor()), uint64(current.Patch()), "", "")), nil
}
