package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

// mutant is one mistake. It holds positions, and none of the code that is at them.
type mutant struct {
	Name  string `json:"name"`
	Area  string `json:"area"`
	About string `json:"about"`
	// Undoes is the Kubernetes pull request whose fix it takes back, if any.
	Undoes int `json:"undoes,omitempty"`
	// Fuzz is the fuzz function of the plugin that it is in, if it is in one.
	Fuzz  string `json:"fuzz,omitempty"`
	Edits []edit `json:"edits"`
	// set is the name of its file.
	set string
}

// edit is one change within a function.
type edit struct {
	// In is a file, from the folder that holds the modules.
	In string `json:"in"`
	// At is a function and a line counted from its first, such as "Type.Method+7". For "replace" it
	// goes on with the first and the last column, in bytes from 1: "Type.Method+7:12-18".
	At string `json:"at"`
	// Do is drop, before or after for the statement that starts on the line; never, always or
	// negate for the condition of the if that starts there; or replace.
	Do   string `json:"do"`
	With string `json:"with,omitempty"`
}

func loadMutants(dir string) (all []mutant, err error) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.yaml")) // It fails only on a bad pattern, and then finds none.
	for _, path := range paths {
		listed, err := loadSet(path)
		if err != nil {
			return nil, err
		}
		for _, m := range listed {
			if slices.ContainsFunc(all, func(other mutant) bool { return other.Name == m.Name }) || len(m.Edits) == 0 {
				return nil, fmt.Errorf("%s: the mutant %q needs an edit and a name of its own", path, m.Name)
			}
			m.set = strings.TrimSuffix(filepath.Base(path), ".yaml")
			all = append(all, m)
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s lists no mutant", dir)
	}
	return all, nil
}

func loadSet(path string) (listed []mutant, err error) {
	data, err := strictyaml.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := strictyaml.Parse(path, data)
	if err != nil {
		return nil, err
	}
	for _, document := range file.Documents {
		var more []mutant
		if err := file.Decode(document, &more); err != nil {
			return nil, err
		}
		listed = append(listed, more...)
	}
	return listed, nil
}
