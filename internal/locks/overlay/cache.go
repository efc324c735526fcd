package overlay

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

// cacheDir creates and returns the folder under the user's cache whose name is
// kind and a hash of key. Whatever decides the folder's content belongs in key,
// so that concurrent processes can only ever write the same bytes.
func cacheDir(kind string, key ...string) (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(strings.Join(key, "\x00")))
	dir := filepath.Join(base, "schedshake", fmt.Sprintf("%s-%x", kind, sum[:8]))
	return dir, os.MkdirAll(dir, 0o755)
}

// store caches files, and returns the path of an overlay file that puts them
// into the Go installation at goroot.
func store(version, goroot string, files map[string]string) (string, error) {
	names := slices.Sorted(maps.Keys(files))
	key := []string{version, goroot}
	for _, name := range names {
		key = append(key, name, files[name])
	}
	dir, err := cacheDir("overlay", key...)
	if err != nil {
		return "", err
	}

	replace := map[string]string{}
	for _, name := range names {
		cached := filepath.Join(dir, strings.ReplaceAll(name, "/", "_"))
		if err := ensureFile(cached, []byte(files[name])); err != nil {
			return "", err
		}
		replace[filepath.Join(goroot, "src", filepath.FromSlash(name))] = cached
	}
	index, err := json.MarshalIndent(struct{ Replace map[string]string }{replace}, "", "\t")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, ensureFile(path, index)
}

// ensureFile compares before it trusts, which also repairs a half-deleted cache.
func ensureFile(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return renameio.WriteFile(path, content, 0o644, renameio.WithTempDir(filepath.Dir(path)))
}

// alias returns another path to goroot, outside the module cache. The go
// command refuses overlays there by comparing paths, so a link is enough, and
// the module cache itself is never written.
func alias(goroot string) (string, error) {
	dir, err := cacheDir("goroot", goroot)
	if err != nil {
		return "", err
	}
	link := filepath.Join(dir, "go")
	if err := os.Symlink(goroot, link); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	if target, err := os.Readlink(link); err != nil || target != goroot {
		return "", fmt.Errorf("%s is not a link to %s: delete it", link, goroot)
	}
	return link, nil
}
