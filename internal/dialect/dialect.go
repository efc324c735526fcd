// Package dialect lists the kinds of scheduler that stress can run as a binary. Each folder beneath it
// holds all that is particular to one kind.
package dialect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/binary"
	"github.com/schedshake/schedshake/internal/dialect/kube"
	"github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/dialect/yunikorn"
	"github.com/schedshake/schedshake/internal/run"
)

// builtIn has the default first.
var builtIn = []binary.Dialect{kube.Binary, volcano.Binary, yunikorn.Binary}

// Names lists those that --dialect takes.
func Names() (names []string) {
	for _, d := range builtIn {
		names = append(names, d.Name)
	}
	return names
}

// Find returns the dialect of a name, or for none the default.
func Find(name string) (binary.Dialect, error) {
	if i := slices.Index(Names(), cmp.Or(name, builtIn[0].Name)); i >= 0 {
		return builtIn[i], nil
	}
	return binary.Dialect{}, run.InputError{Cause: fmt.Errorf("--dialect: %q is not one of %s", name, strings.Join(Names(), ", "))}
}
