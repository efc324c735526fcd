package overlay

import (
	"embed"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"strings"
)

// injected holds the files that the overlay adds, named PACKAGE_FILE.go.txt with dots for the package's slashes.
//
//go:embed inject/*.go.txt
var injected embed.FS

// derive returns the text of each file that the overlay replaces or adds, by
// its slash-separated path under GOROOT/src.
func derive(goroot, release string) (map[string]string, error) {
	files := map[string]string{}
	for _, e := range edits {
		if moved, ok := movedInGo127[e.file]; ok && version.Compare(release, "go1.27") >= 0 {
			e.file = moved
		}
		text, ok := files[e.file]
		if !ok {
			source, err := os.ReadFile(filepath.Join(goroot, "src", filepath.FromSlash(e.file)))
			if err != nil {
				return nil, fmt.Errorf("cannot read its source: %w", err)
			}
			text = string(source)
		}
		text, err := e.apply(text)
		if err != nil {
			return nil, err
		}
		files[e.file] = text
	}

	entries, err := injected.ReadDir("inject")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		text, err := injected.ReadFile("inject/" + entry.Name())
		if err != nil {
			return nil, err
		}
		pkg, name, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".txt"), "_")
		files[strings.ReplaceAll(pkg, ".", "/")+"/schedshake_"+name] = string(text)
	}
	return files, nil
}

func (e edit) apply(text string) (string, error) {
	start, end, where := 0, len(text), "src/"+e.file
	if e.function != "" {
		declaration, name := "\nfunc "+e.function, strings.TrimSuffix(e.function, "(")
		if strings.Count(text, declaration) != 1 {
			return "", fmt.Errorf("%s should have one function %s", where, name)
		}
		// Go's source is formatted, so a function ends at the first unindented brace.
		start = strings.Index(text, declaration)
		body, _, _ := strings.Cut(text[start:], "\n}\n")
		end = start + len(body)
		where += ", function " + name + ","
	}
	if found := strings.Count(text[start:end], e.anchor); found != e.count {
		return "", fmt.Errorf("%s should contain %q %d time(s), but contains it %d time(s)", where, e.anchor, e.count, found)
	}
	replacement := strings.ReplaceAll(e.replacement, "$0", e.anchor)
	return text[:start] + strings.ReplaceAll(text[start:end], e.anchor, replacement) + text[end:], nil
}
