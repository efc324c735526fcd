package private

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Words holds texts of a configuration or a command line, which a scheduler may print.
type Words []string

// harmless matches what cannot be a secret: a switch, a small number, a length of time, an address
// on loopback, a list of feature gates, or one of our placeholders.
var harmless = regexp.MustCompile(`^(true|false|\d{0,5}(\.\d+)?(ms|s|m|h)?|(127\.0\.0\.1|localhost|0\.0\.0\.0)?(:\d{1,5})?|\{\w+\}|([A-Z][A-Za-z]+=(true|false),?)+)$`)

// IsHarmless reports whether a value may be written as it is.
func IsHarmless(value string) bool { return harmless.MatchString(value) }

// WordsOf returns values and their parts, since a program may print those alone.
func WordsOf(values ...string) (words Words) {
	// Crashes are told apart by these.
	reserved := []string{"panic", "fatal", "error", "exit", "goroutine"}
	for _, value := range values {
		for _, word := range append(strings.FieldsFunc(value, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;="'`, r) }), value) {
			if !IsHarmless(word) && !isCommonWord(word) && !slices.Contains(reserved, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// WordsOfConfig returns the values of a configuration in YAML, but for the names of its kind and
// of its plugins, without which a log says nothing.
func WordsOfConfig(text string) Words {
	var values []string
	var visit func(node *yaml.Node, inArguments bool)
	visit = func(node *yaml.Node, inArguments bool) {
		switch node.Kind {
		case yaml.ScalarNode:
			values = append(values, node.Value)
			// Keys and certificates are written so, and used decoded.
			if decoded, err := base64.StdEncoding.DecodeString(node.Value); err == nil && utf8.Valid(decoded) {
				values = append(values, string(decoded))
			}
		case yaml.MappingNode:
			for i := 0; i+1 < len(node.Content); i += 2 {
				if key := node.Content[i].Value; key != "apiVersion" && key != "kind" && key != "actions" && (inArguments || key != "name") {
					visit(node.Content[i+1], inArguments || key == "args")
				}
			}
		default:
			for _, child := range node.Content {
				visit(child, inArguments)
			}
		}
	}
	var root yaml.Node
	if yaml.Unmarshal([]byte(text), &root) != nil {
		return WordsOf(text)
	}
	visit(&root, false)
	return WordsOf(values...)
}

const withheld = "[withheld]"

// Scrubber returns a function that takes the words out of a text.
func (w Words) Scrubber() func(string) string {
	if len(w) == 0 {
		return func(text string) string { return text }
	}
	var patterns []string
	for _, word := range slices.SortedFunc(slices.Values(w), func(a, b string) int { return len(b) - len(a) }) {
		patterns = append(patterns, regexp.QuoteMeta(strings.ToValidUTF8(word, "")))
	}
	pattern := regexp.MustCompile(strings.Join(patterns, "|"))
	return func(text string) string {
		var out strings.Builder
		done := 0
		for _, span := range pattern.FindAllStringIndex(text, -1) {
			if !isPartOfName(text, span[0], span[1]) {
				out.WriteString(text[done:span[0]] + withheld)
				done = span[1]
			}
		}
		return out.String() + text[done:]
	}
}

var (
	plainWord  = regexp.MustCompile(`^[A-Za-z]{1,20}$`)
	nameBefore = regexp.MustCompile(`[\w./*]$`)
	nameAfter  = regexp.MustCompile(`^(\w|[./][\w(])`)
)

// isPartOfName reports whether a plain word stands inside a longer name, as a scheduler's own name does
// in those of its functions. Signatures are made of such names.
func isPartOfName(text string, from, to int) bool {
	return plainWord.MatchString(text[from:to]) && (nameBefore.MatchString(text[max(0, from-1):from]) || nameAfter.MatchString(text[to:min(len(text), to+2)]))
}
