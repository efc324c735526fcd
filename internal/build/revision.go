package build

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/schedshake/schedshake/internal/scaffold"
)

const ourModule = "github.com/schedshake/schedshake"

// module is a package's go.mod.
type module struct {
	// dir is its root, and file may lie elsewhere.
	dir, file string
	// folders holds the replacements that are folders, by the module and version that they replace.
	folders map[string]string
}

// AtRevision returns the package as it is with a git revision of the repository that changes: the
// Kubernetes working tree if its module has one, and else its own. It only reads that repository.
func (t Package) AtRevision(ctx context.Context, ref string) (_ Package, remove func(), err error) {
	dir, err := realPath(t.Dir)
	if err != nil {
		return t, nil, err
	}
	now, err := readModule(ctx, dir, t.Modfile)
	if err != nil {
		return t, nil, err
	}
	repository, err := changedRepository(ctx, dir, now)
	if err != nil {
		return t, nil, err
	}
	commit, err := execute(ctx, repository, nil, "git", "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return t, nil, fmt.Errorf("%s has no revision %q: a shallow clone may have to fetch it", repository, ref)
	}
	scratch, remove, err := claimScratch(repository)
	if err != nil {
		return t, nil, err
	}
	export := filepath.Join(scratch, filepath.Base(repository))
	if err = checkOut(ctx, repository, commit, export, filepath.Join(scratch, "index")); err == nil {
		t, err = t.inExport(ctx, dir, now, repository, export)
	}
	if err != nil {
		remove()
	}
	return t, remove, err
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func readModule(ctx context.Context, dir, modfile string) (m module, err error) {
	if m.file, err = execute(ctx, dir, nil, "go", "env", "GOMOD"); err != nil || filepath.Base(m.file) != "go.mod" {
		return m, fmt.Errorf("%s is in no Go module", dir)
	}
	if m.dir = filepath.Dir(m.file); modfile != "" {
		m.file, _ = filepath.Abs(modfile) // It has been built with.
	}
	output, err := execute(ctx, dir, nil, "go", "mod", "edit", "-json", m.file)
	var file struct {
		Replace []struct {
			Old, New struct{ Path, Version string }
		}
	}
	if err = cmp.Or(err, json.Unmarshal([]byte(output), &file)); err != nil {
		return m, fmt.Errorf("%s: %w\n%s", m.file, err, output)
	}
	m.folders = map[string]string{}
	for _, r := range file.Replace {
		if r.New.Version == "" {
			m.folders[strings.TrimSuffix(r.Old.Path+"@"+r.Old.Version, "@")] = r.New.Path
		}
	}
	return m, nil
}

// from returns where a replacement's folder is, for a module in a folder.
func from(dir, folder string) string {
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(dir, folder)
	}
	if resolved, err := realPath(folder); err == nil {
		return resolved
	}
	return folder
}

func changedRepository(ctx context.Context, dir string, m module) (string, error) {
	var kubernetes, others []string
	for path, folder := range m.folders {
		if name, _, _ := strings.Cut(path, "@"); name == scaffold.KubernetesModule {
			kubernetes = append(kubernetes, from(m.dir, folder))
		} else if !strings.HasPrefix(name, ourModule) {
			others = append(others, from(m.dir, folder))
		}
	}
	slices.Sort(others)
	for _, folder := range slices.Concat(kubernetes, []string{dir}, others) {
		// A folder that merely lies beneath a repository, as beneath a home folder's, is no part of it.
		tracked, _ := execute(ctx, folder, nil, "git", "ls-files", "--", ":(glob)*.go", "go.mod")
		if top, err := execute(ctx, folder, nil, "git", "rev-parse", "--show-toplevel"); err == nil && tracked != "" {
			return top, nil
		} else if slices.Contains(kubernetes, folder) {
			return "", fmt.Errorf("git does not track the Kubernetes working tree %s: %s", folder, top)
		}
	}
	return "", fmt.Errorf("git tracks neither %s nor a folder that its module uses", dir)
}

// claimScratch returns an empty folder. Go's build cache goes by paths, so it is the same one each time,
// unless another run has that.
func claimScratch(repository string) (dir string, remove func(), err error) {
	if cache, err := os.UserCacheDir(); err == nil {
		dir = filepath.Join(cache, "schedshake", fmt.Sprintf("baseline-%.6x", sha256.Sum256([]byte(repository))))
		_ = os.MkdirAll(filepath.Dir(dir), 0o777) // Opening the lock tells.
		if lock, err := os.Create(dir + ".lock"); err == nil {
			if syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil && os.RemoveAll(dir) == nil && os.Mkdir(dir, 0o700) == nil {
				return dir, func() { _, _ = os.RemoveAll(dir), lock.Close() }, nil
			}
			_ = lock.Close()
		}
	}
	dir, err = os.MkdirTemp("", "schedshake-baseline-")
	return dir, func() { _ = os.RemoveAll(dir) }, err
}

// checkOut writes a commit's files by way of an index of its own. An archive would lack what is marked export-ignore.
func checkOut(ctx context.Context, repository, commit, export, index string) error {
	for _, args := range [][]string{{"read-tree", commit}, {"checkout-index", "--all", "--prefix=" + export + "/"}} {
		args = slices.Concat([]string{"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.hooksPath=" + os.DevNull}, args)
		if output, err := execute(ctx, repository, []string{"GIT_INDEX_FILE=" + index}, "git", args...); err != nil {
			return fmt.Errorf("checking out %s: %w\n%s", commit, err, output)
		}
	}
	return nil
}

// inExport returns the package with every path into a repository turned to its export.
func (t Package) inExport(ctx context.Context, dir string, now module, repository, export string) (Package, error) {
	moved := func(path string) string {
		if inside, err := filepath.Rel(repository, path); err == nil && filepath.IsLocal(inside) {
			return filepath.Join(export, inside)
		}
		return path
	}
	then := now
	if t.Modfile != "" {
		t.Modfile = moved(from("", now.file))
	}
	if t.Dir = moved(dir); t.Dir != dir {
		var err error
		if _, err = os.Stat(t.Dir); err != nil {
			return t, fmt.Errorf("that revision has no folder %s", dir)
		} else if then, err = readModule(ctx, t.Dir, t.Modfile); err != nil {
			return t, err
		}
	}
	var edits []string
	for path, folder := range then.folders {
		if wanted := moved(from(now.dir, folder)); wanted != from(then.dir, folder) {
			edits = append(edits, "-replace="+path+"="+wanted)
		}
	}
	if len(edits) == 0 {
		return t, nil
	}
	// The revision may need other versions of its dependencies, which go then notes in this copy.
	t.Modfile, t.MayEditModfile = filepath.Join(filepath.Dir(export), "baseline.mod"), true
	for _, extension := range []string{".mod", ".sum"} {
		data, err := os.ReadFile(strings.TrimSuffix(then.file, ".mod") + extension)
		if err == nil {
			err = os.WriteFile(strings.TrimSuffix(t.Modfile, ".mod")+extension, data, 0o600)
		}
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return t, err
		}
	}
	if output, err := execute(ctx, t.Dir, nil, "go", slices.Concat([]string{"mod", "edit"}, edits, []string{t.Modfile})...); err != nil {
		return t, fmt.Errorf("go mod edit: %w\n%s", err, output)
	}
	return t, nil
}
