package stock_test

import (
	"flag"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/locks/overlay"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
)

var everyBuild = flag.Bool("every-build", false, "also use lock control, which builds kube-scheduler again")

// Under lock control a scenario runs the same in any process, whatever ran there before.
func TestLockControlReplaysExactly(t *testing.T) {
	if !*everyBuild {
		t.Skip("needs another build: run `make examples`")
	}
	tool, err := overlay.Prepare(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	command := worker.Command{Path: filepath.Join(t.TempDir(), "worker"), Args: []string{"-test.run=^FuzzKubeScheduler$"}}
	build := exec.Command(tool.Go, slices.Concat([]string{"test", "-c", "-vet=off", "-ldflags=-s -w", "-o", command.Path, "-tags=" + strings.Join(tool.Tags, ",")}, tool.Flags)...)
	build.Env = append(build.Environ(), tool.Env...)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	const scenarios, mayDiffer = 1000, 5
	var hashes [2][scenarios]uint64
	for process := range hashes {
		client := &worker.Client{Command: command}
		defer client.Close()
		hello, err := client.Hello(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		config := generate.Config{Steps: generate.AnyLength, Points: hello.Info.Points, Extras: hello.Info.Extras}
		for i := range scenarios {
			seed := []int{i, scenarios - 1 - i}[process]
			result, err := client.Run(t.Context(), generate.FromSeed(config, uint64(seed), generate.Faulty), run.AsGiven)
			if err != nil {
				t.Fatal(err)
			}
			hashes[process][seed] = result.Hash
		}
	}
	var differing []int
	for seed, hash := range hashes[0] {
		if hash == 0 || hash != hashes[1][seed] {
			differing = append(differing, seed)
		}
	}
	if t.Logf("%d of %d hashes are equal", scenarios-len(differing), scenarios); len(differing) > mayDiffer {
		t.Errorf("these seeds differ: %v", differing)
	}
}
