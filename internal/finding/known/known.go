// Package known reads lists of findings that do not fail a run.
package known

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedshake/schedshake/internal/finding/needs"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

// Entry is one known bug, or one way in which it shows.
type Entry struct {
	// Name is shared by the entries of one bug.
	Name string `json:"name,omitempty"`
	// Signature, or one of Signatures, must match a finding's whole symptom.
	Signature  string   `json:"signature,omitempty"`
	Signatures []string `json:"signatures,omitempty"`
	// Needs adds to those that the signatures state. A hit is this bug only if it goes away
	// without each.
	Needs []string `json:"needs,omitempty"`
	// Versions limits the entry to some releases of the target: comparisons such as
	// ">=1.35.0 <1.37.3", with "||" between alternatives.
	Versions string `json:"versions,omitempty"`
	Link     string `json:"link,omitempty"`
	Reason   string `json:"reason"`
	// Repros names files of the corpus that show a built-in bug, beside the one of its name.
	Repros []string `json:"repros,omitempty"`
	// BuiltIn says that the target has brought the entry.
	BuiltIn bool `json:"-"`

	parsed []signature.Signature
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
		if err := entry.parse(); err != nil {
			return true, file.Errorf(node, "%v", err)
		}
		if _, err := covers(entry.Versions, version.MajorMinor(0, 0)); err != nil {
			return true, file.Errorf(strictyaml.Field(node, "versions"), "versions: %v", err)
		}
		return true, nil
	}
	var document struct {
		Version int  `json:"version"`
		Known   List `json:"known"`
	}
	err = file.Decode(root, &document)
	return document.Known, err
}

func (e *Entry) parse() error {
	texts := e.Signatures
	if e.Signature != "" || len(texts) == 0 {
		texts = append(slices.Clip(texts), e.Signature)
	}
	for _, text := range texts {
		parsed := signature.Parse(text)
		if parsed.Symptom == "" {
			return errors.New("an entry needs a signature")
		}
		parsed.Needs = append(parsed.Needs, e.Needs...)
		for _, need := range parsed.Needs {
			if err := needs.Check(need); err != nil {
				return err
			}
		}
		e.parsed = append(e.parsed, parsed)
	}
	return nil
}

// Of returns an entry for one signature.
func Of(s signature.Signature) Entry {
	return Entry{Signature: s.String(), parsed: []signature.Signature{s}}
}

// String returns the entry's first signature as it was written.
func (e Entry) String() string {
	if e.Signature == "" && len(e.Signatures) > 0 {
		return e.Signatures[0]
	}
	return strings.Join(strings.Fields(e.Signature), " ")
}

// For returns the entries that apply to a release. For a build with no release
// number, those are the ones with no upper bound.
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

// Covering returns the entry's signatures that cover a symptom, each with that symptom.
func (e Entry) Covering(symptom string) (found []signature.Signature) {
	for _, s := range e.parsed {
		if s.Covers(symptom) {
			found = append(found, signature.Signature{Symptom: symptom, Needs: s.Needs})
		}
	}
	return found
}

// Covers reports whether a hit with the symptom may be the entry's bug.
func (e Entry) Covers(symptom string) bool { return len(e.Covering(symptom)) > 0 }

// BugOf returns the name of the bug that a file of the corpus shows.
func (l List) BugOf(file string) string {
	name := strings.TrimSuffix(file, ".yaml")
	if i := slices.IndexFunc(l, func(e Entry) bool { return slices.Contains(e.Repros, name) }); i >= 0 {
		return l[i].Name
	}
	return name
}

// Covers reports whether a hit with the symptom may be one of the list's bugs.
func (l List) Covers(symptom string) bool {
	return slices.ContainsFunc(l, func(e Entry) bool { return e.Covers(symptom) })
}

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
