// Package corpus loads and saves scenario files, and holds those that ship with
// schedshake.
package corpus

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/scenariofile"
)

//go:embed seeds
var embedded embed.FS

// Entry is a scenario and the name of its file.
type Entry struct {
	Name     string
	Scenario scenario.Scenario
}

// Seeds returns the scenarios that every target runs under plain `go test`. Each
// takes a scheduler through one of its main paths.
func Seeds() ([]Entry, error) { return readDir(embedded, "seeds", "seeds") }

// Load reads a scenario file.
func Load(path string) (scenario.Scenario, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return scenario.Scenario{}, err
	}
	return scenariofile.Parse(path, data)
}

// LoadDir reads the .yaml files of a folder, in the order of their names. A folder
// that does not exist is empty.
func LoadDir(dir string) ([]Entry, error) { return readDir(os.DirFS(dir), ".", dir) }

func readDir(files fs.FS, dir, shownAs string) ([]Entry, error) {
	list, err := fs.ReadDir(files, dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range list {
		if extension := filepath.Ext(file.Name()); file.IsDir() || extension != ".yaml" && extension != ".yml" {
			continue
		}
		entry := Entry{Name: filepath.Join(shownAs, file.Name())}
		data, err := fs.ReadFile(files, filepath.Join(dir, file.Name()))
		if err == nil {
			entry.Scenario, err = scenariofile.Parse(entry.Name, data)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, err
}

// Save writes a scenario file atomically, and creates its folder.
func Save(path string, s scenario.Scenario) error {
	data, err := scenariofile.Marshal(s)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}
