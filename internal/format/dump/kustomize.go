package dump

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

func hasKustomization(dir string) bool {
	return slices.ContainsFunc(konfig.RecognizedKustomizationFileNames(), func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// addKustomization reads a folder as kubectl apply -k does. Its files alone would mean something
// else: some are patches, and the kustomization may set namespaces, names and labels.
func (s *State) addKustomization(dir string) error {
	name := "the output of kubectl kustomize " + dir
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), dir)
	if err != nil {
		return fmt.Errorf("%s: its kustomization does not build: %w", dir, err)
	}
	data, err := built.AsYaml()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return s.add(name, data)
}
