// Package corpus loads and saves scenario files, and holds those that ship with
// schedshake.
package corpus

import (
	"embed"
	"errors"
	"io/fs"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

//go:embed */*.yaml
var embedded embed.FS

// Entry is a scenario and the name of its file.
type Entry struct {
	Name     string
	Scenario scenario.Scenario
}

// Seeds returns the scenarios that every target runs under plain `go test`. Each
// takes a scheduler through one of its main paths.
func Seeds() ([]Entry, error) {
	paths, _ := fs.Glob(embedded, "seeds/*.yaml") // The pattern is well formed.
	return readAll(paths, embedded.ReadFile)
}

// Bugs returns the repros of a scheduler's real bugs, given its target's name.
// An object with a field that this build's API types lack stays unstructured.
func Bugs(target string) (entries []Entry) {
	files, _ := embedded.ReadDir(target) // Most targets have none.
	for _, file := range files {
		data, _ := embedded.ReadFile(target + "/" + file.Name()) // It has just been listed.
		if s, err := scenariofile.Parse(file.Name(), data); (err == nil || errors.Is(err, scenariofile.ErrUnknownField)) && s.Target == target {
			entries = append(entries, Entry{Name: file.Name(), Scenario: s})
		}
	}
	return entries
}

// Load reads a scenario file.
func Load(path string) (scenario.Scenario, error) {
	data, err := strictyaml.ReadFile(path)
	if err != nil {
		return scenario.Scenario{}, err
	}
	return scenariofile.Parse(path, data)
}

// LoadDir reads the .yaml files of a folder, in the order of their names. A folder
// that does not exist is empty.
func LoadDir(dir string) ([]Entry, error) {
	paths, err := scenariofile.InFolder(dir)
	if err != nil {
		return nil, err
	}
	return readAll(paths, strictyaml.ReadFile)
}

func readAll(paths []string, read func(path string) ([]byte, error)) ([]Entry, error) {
	var entries []Entry
	for _, path := range paths {
		entry := Entry{Name: path}
		data, err := read(path)
		if err == nil {
			entry.Scenario, err = scenariofile.Parse(path, data)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Save writes a scenario file atomically, and creates its folder.
func Save(path string, s scenario.Scenario) error {
	data, err := scenariofile.Marshal(s)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}
