// Package dump reads a starting state from what people have of a cluster: the output
// of kubectl or Helm, in files, in folders or on standard input.
package dump

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

// State is what was read.
type State struct {
	// Objects is sorted, so that the order of the input means nothing.
	Objects []scenario.Manifest
	// Files names the file of each object, by what its Ref prints.
	Files map[string]string
	// Doubts holds a scenariofile.ErrUnknownField for each file that has one.
	Doubts []error

	ignored map[string]int
	seen    map[identity]scenario.Manifest
}

type identity struct{ group, kind, namespace, name string }

func identityOf(m scenario.Manifest) identity {
	kind := m.Kind()
	return identity{kind.Group, kind.Kind, cmp.Or(m.GetNamespace(), "default"), m.GetName()}
}

// Load reads each path: a file, a folder, or "-" for stdin.
func Load(paths []string, stdin io.Reader) (*State, error) {
	s := &State{Files: map[string]string{}, ignored: map[string]int{}, seen: map[identity]scenario.Manifest{}}
	for _, path := range paths {
		if err := s.addPath(path, stdin); err != nil {
			return nil, err
		}
	}
	if len(paths) > 0 && len(s.seen) == 0 {
		return nil, errors.New(strings.TrimSuffix(strings.Join(paths, ", ")+": there is no object in it that a scheduler reads; "+s.Ignored(), "; "))
	}
	for _, id := range slices.SortedFunc(maps.Keys(s.seen), func(a, b identity) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.group, b.group), cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name))
	}) {
		s.Objects = append(s.Objects, s.seen[id])
	}
	return s, nil
}

func (s *State) addPath(path string, stdin io.Reader) error {
	if path == "-" {
		const name = "standard input"
		data, err := strictyaml.Read(name, stdin)
		if err != nil {
			return err
		}
		return s.add(name, data)
	}
	if slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(path)) {
		return s.addKustomization(filepath.Dir(path))
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return s.addFile(path)
	}
	// The separator makes the walk follow a link to a folder.
	root := path + string(filepath.Separator)
	return filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := file != root && strings.HasPrefix(entry.Name(), ".")
		switch {
		case !hidden && entry.IsDir() && hasKustomization(file):
			return cmp.Or(s.addKustomization(filepath.Clean(file)), fs.SkipDir)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file))):
			return nil
		}
		return s.addFile(file)
	})
}

func (s *State) addFile(path string) error {
	data, err := strictyaml.ReadFile(path)
	if err != nil {
		return err
	}
	return s.add(path, data)
}

func (s *State) add(name string, data []byte) error {
	manifests, err := scenariofile.SelectManifests(name, data, func(kind schema.GroupKind) bool {
		wanted := isScheduling(kind)
		if !wanted {
			s.ignored[kind.Kind]++
		}
		return wanted
	})
	if errors.Is(err, scenariofile.ErrUnknownField) {
		s.Doubts = append(s.Doubts, err)
	} else if err != nil {
		return err
	}
	for _, m := range manifests {
		id, ref := identityOf(m), m.Ref().String()
		// Two dumps that overlap are no fault while they agree.
		if earlier, ok := s.seen[id]; ok && !equality.Semantic.DeepEqual(earlier.Object, m.Object) {
			return fmt.Errorf("%s: %s appears twice, and differs from the one in %s", name, ref, s.Files[ref])
		}
		s.seen[id], s.Files[ref] = m, name
	}
	return nil
}

// schedulingKinds lists what schedulers read outside the API groups that are all theirs.
var schedulingKinds = []string{
	"Pod", "Node", "Namespace", "Service", "ReplicationController", "ReplicaSet", "StatefulSet", "PodDisruptionBudget",
	"PersistentVolume", "PersistentVolumeClaim", "ResourceQuota", "ConfigMap", "RuntimeClass",
}

func isScheduling(kind schema.GroupKind) bool {
	if strings.Contains(kind.Group, ".") && !strings.HasSuffix(kind.Group, ".k8s.io") {
		return !strings.Contains(kind.Kind, "Secret")
	}
	group, _, _ := strings.Cut(kind.Group, ".")
	return slices.Contains([]string{"scheduling", "storage", "resource", "topology"}, group) || slices.Contains(schedulingKinds, kind.Kind)
}

// Loaded counts the objects by kind, in words.
func (s *State) Loaded() string {
	counts := map[string]int{}
	for id := range s.seen {
		counts[id.kind]++
	}
	return "loaded " + inWords(counts)
}

// Ignored counts by kind the objects that were left out, or is empty.
func (s *State) Ignored() string {
	if len(s.ignored) == 0 {
		return ""
	}
	return "ignored " + inWords(s.ignored)
}

func inWords(counts map[string]int) string {
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[kind], " ", kind))
	}
	return strings.Join(parts, ", ")
}
