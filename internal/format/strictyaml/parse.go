// Package strictyaml reads the YAML and JSON files that users give us into Go
// values with JSON tags. Every error names the file, the line and the cause.
package strictyaml

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// Kubernetes objects nest about 15 deep, and CRD schemas about 40.
	maxDepth = 200
	// Aliases may make a file this many bytes larger than it is. That is ample
	// for sharing specs, and stops a small file from filling the memory.
	maxExpansion = 32 << 20
	// nodeCost stands for the memory of one decoded value.
	nodeCost = 16
)

// Error is a fault at a place in a file.
type Error struct {
	File  string
	Line  int
	Cause string
	// UnknownField is the name of the field, if that is the fault.
	UnknownField string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause) }

// File decodes the nodes of one file.
type File struct {
	Name string
	// Documents holds the root of each document that is not empty.
	Documents []*yaml.Node
	// Special, if set, may take over the decoding of a node into a pointer.
	Special func(node *yaml.Node, into any) (handled bool, err error)
	// Unknown, if set, hears of each field that a struct lacks, with the names of those that it has.
	// Decoding goes on if it returns nil.
	Unknown func(fault *Error, fields iter.Seq[string]) error
}

// Parse splits a file into documents and bounds their depth and expanded size.
func Parse(name string, data []byte) (*File, error) {
	if err := checkSize(name, data); err != nil {
		return nil, err
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	data, isStream := joinStream(data)
	file := &File{Name: name}
	budget := maxExpansion
	decoder := yaml.NewDecoder(bytes.NewReader(joinSurrogates(data)))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return file, nil
		}
		if err != nil {
			return nil, syntaxError(name, data, err)
		}
		if len(document.Content) == 0 || IsNull(document.Content[0]) {
			continue
		}
		if err := file.bound(document.Content[0], 0, nil, &budget); err != nil {
			return nil, err
		}
		if file.Documents = append(file.Documents, document.Content[0]); isStream {
			file.Documents = document.Content[0].Content
		}
	}
}

// syntaxError restates the parser's error, which leaves out a line number of 1.
func syntaxError(name string, data []byte, err error) error {
	result := &Error{File: name, Line: 1, Cause: strings.TrimPrefix(err.Error(), "yaml: ")}
	if _, err := fmt.Sscanf(result.Cause, "line %d:", &result.Line); err == nil {
		_, result.Cause, _ = strings.Cut(result.Cause, ": ")
	}
	if strings.Contains(result.Cause, "<document start>") {
		result.Cause = "more follows the end of a document: put a line of --- between documents"
	}
	// These faults come with pasted text, and cannot be seen or are not named.
	number := 0
	for line := range bytes.Lines(data) {
		switch number++; {
		case number > result.Line+1:
			return result
		case bytes.HasPrefix(line, []byte("```")):
			result.Cause += " (remove the Markdown fence)"
		case number < result.Line-1:
			continue
		case bytes.Contains(line, []byte("\u00a0")):
			result.Cause += fmt.Sprintf(" (the file has a no-break space on line %d)", number)
		case number == result.Line && bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")) && strings.Contains(result.Cause, "cannot start"):
			result.Cause += " (indent with spaces, not tabs)"
		default:
			continue
		}
		break
	}
	return result
}

// joinStream makes one array, with the same line numbers, of JSON values that follow each other,
// as jq prints them. YAML has no such form. It returns any other text as it is.
func joinStream(data []byte) (joined []byte, isStream bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	var values [][]byte
	for from := int64(0); ; from = decoder.InputOffset() {
		if err := decoder.Decode(new(json.RawMessage)); errors.Is(err, io.EOF) && len(values) > 1 {
			return slices.Concat([]byte("["), bytes.Join(values, []byte(",")), []byte("]")), true
		} else if err != nil && len(values) > 1 {
			// The parser names the line of the fault.
			return slices.Concat([]byte("["), bytes.Join(append(values, data[from:]), []byte(",")), []byte("]")), true
		} else if err != nil {
			return data, false
		}
		values = append(values, data[from:decoder.InputOffset()])
	}
}

var surrogatePair = regexp.MustCompile(`\\\\|(?:\\u[dD][89a-fA-F][[:xdigit:]]{2}){2}`)

// joinSurrogates rewrites the one escape of JSON that YAML lacks: Python and others spell
// an emoji as two halves.
func joinSurrogates(data []byte) []byte {
	if !bytes.Contains(data, []byte(`\ud`)) && !bytes.Contains(data, []byte(`\uD`)) || !json.Valid(data) {
		return data
	}
	return surrogatePair.ReplaceAllFunc(data, func(escape []byte) []byte {
		var text string
		if len(escape) == len(`\\`) || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &text) != nil {
			return escape
		}
		return []byte(text)
	})
}

// bound walks the tree as decoding will. Whatever it reaches through an alias
// is paid for from the budget.
func (f *File) bound(node *yaml.Node, depth int, alias *yaml.Node, budget *int) error {
	if depth > maxDepth {
		return f.Errorf(node, "nested more than %d levels deep", maxDepth)
	}
	if alias != nil {
		if *budget -= nodeCost + len(node.Value); *budget < 0 {
			return f.Errorf(alias, "aliases expand to more than %d MiB", maxExpansion>>20)
		}
	}
	if node.Kind == yaml.AliasNode {
		return f.bound(node.Alias, depth+1, node, budget)
	}
	for _, child := range node.Content {
		if err := f.bound(child, depth+1, alias, budget); err != nil {
			return err
		}
	}
	return nil
}

// Errorf returns an Error at the node's line.
func (f *File) Errorf(node *yaml.Node, format string, args ...any) *Error {
	return &Error{File: f.Name, Line: node.Line, Cause: fmt.Sprintf(format, args...)}
}

// Only returns the file's one document, after checking that its "version" field
// is the given one. The noun says what kind of file was expected.
func (f *File) Only(noun, version string) (*yaml.Node, error) {
	if len(f.Documents) == 0 {
		return nil, &Error{File: f.Name, Line: 1, Cause: "empty, but " + noun + " is expected"}
	}
	root := f.Documents[0]
	switch found := Field(root, "version"); {
	case found == nil:
		return nil, f.Errorf(root, "not %s: it has no \"version: %s\"", noun, version)
	case found.Value != version:
		return nil, f.Errorf(found, "unknown version %q: this build reads version %s", found.Value, version)
	case len(f.Documents) > 1:
		return nil, f.Errorf(f.Documents[1], "a second document, but %s has only one", noun)
	}
	return root, nil
}

// IsNull reports whether the node is null or left empty.
func IsNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

// Field returns the value of a mapping's key, or nil.
func Field(node *yaml.Node, key string) *yaml.Node {
	for _, entry := range entries(Resolve(node)) {
		if entry.key.Value == key {
			return Resolve(entry.value)
		}
	}
	return nil
}

// Resolve follows an alias.
func Resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

type entry struct {
	key, value *yaml.Node
	merged     bool
}

// entries lists a mapping's own entries, and then those that "<<" merges in.
func entries(node *yaml.Node) []entry {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	own := make([]entry, 0, len(node.Content)/2)
	var merged []entry
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := Resolve(node.Content[i]), Resolve(node.Content[i+1])
		if key.ShortTag() != "!!merge" || value.Kind == yaml.ScalarNode {
			own = append(own, entry{key: key, value: value})
			continue
		}
		sources := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			sources = value.Content
		}
		for _, source := range sources {
			for _, e := range entries(Resolve(source)) {
				merged = append(merged, entry{e.key, e.value, true})
			}
		}
	}
	return append(own, merged...)
}
