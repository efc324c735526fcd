package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestKubectlExportOnARealControlPlane(t *testing.T) {
	need(t, "kube-scheduler")
	p := startPlane(t)
	play := func(t *testing.T, script string, code int, want string) {
		t.Helper()
		path := write(t, t.TempDir(), "repro.sh", script)
		defer run(t, 0, "sh", path, "--kubeconfig", p.kubeconfig, "--clean")
		if output := run(t, code, "sh", path, "--kubeconfig", p.kubeconfig); !strings.Contains(output, want) {
			t.Errorf("want %q in:\n%s", want, output)
		}
		// Its own objects are now in the way.
		run(t, 2, "sh", path, "--kubeconfig", p.kubeconfig)
	}
	// find runs kube-scheduler's own code on a starting state, and exports what it finds.
	find := func(t *testing.T, input, rule string) string {
		t.Helper()
		out := t.TempDir()
		run(t, 1, stress, "run", "targets/kube", "--locks=false", "--known=none", "--steps=0", "--workers=1", "--from=targets/kube/testdata/inputs/"+input, "--out", out)
		repros, _ := filepath.Glob(filepath.Join(out, rule+"-*", "repro.yaml"))
		if len(repros) == 0 {
			t.Fatalf("no finding of %s", rule)
		}
		return run(t, 0, stress, "export", repros[0], "--format=kubectl")
	}
	overflow := find(t, "cpu-overflow.yaml", "legal-placement")

	t.Run("a kubeconfig that names no server is refused", func(t *testing.T) {
		dir := t.TempDir()
		run(t, 2, "sh", write(t, dir, "repro.sh", overflow), "--kubeconfig", write(t, dir, "kubeconfig", "kind: Config\napiVersion: v1\n"))
	})
	t.Run("without a scheduler it proves nothing", func(t *testing.T) {
		t.Setenv("PATIENCE", "1")
		play(t, overflow, 3, "pod/p0 created")
	})
	p.join(t, "kube-scheduler")
	t.Run("a wrong bind", func(t *testing.T) {
		t.Setenv("PATIENCE", "120")
		play(t, overflow, 1, "BUG REPRODUCED: pod default/p0 was bound to node n0")
	})
	t.Setenv("PATIENCE", "12")
	t.Run("without the trigger it passes", func(t *testing.T) {
		play(t, strings.ReplaceAll(overflow, "cpu: 1E", "cpu: 9"), 0, "not reproduced: pod/p0 stays pending")
	})
	t.Run("a wrong eviction", func(t *testing.T) {
		play(t, find(t, "pdb-empty-selector.yaml", "justified-eviction"), 1, "BUG REPRODUCED: pod ns0/p0 was evicted")
	})
	t.Run("a lost wake-up after steps", func(t *testing.T) {
		script := run(t, 0, stress, "export", "e2e/testdata/namespace-label.yaml", "targets/kube", "--locks=false", "--rule=no-lost-wakeup", "--format=kubectl")
		play(t, script, 1, "BUG REPRODUCED: pod default/p0 fits node n0")
	})
}
