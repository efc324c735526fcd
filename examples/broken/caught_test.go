package broken_test

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var everyBuild = flag.Bool("every-build", false, "also use lock control, -race and go test -fuzz, each of which builds kube-scheduler again")

type mistake struct {
	fuzz, report string
	// race and locks say that only such a build can catch it.
	race, locks bool
}

var mistakes = []mistake{
	{fuzz: "FuzzMissingHint", report: "no-lost-wakeup: rejected by Broken [needs update Node]"},
	{fuzz: "FuzzPodWriter", report: "no-informer-mutation: Pod metadata.annotations"},
	{fuzz: "FuzzEagerPreemptor", report: "no-unresolvable-preemption: after an unresolvable PreFilter"},
	{fuzz: "FuzzOverfiller", report: "legal-placement: "},
	{fuzz: "FuzzRacyCounter", report: "no-data-race: broken.(*RacyCounter).Filter", race: true},
	{fuzz: "FuzzLockInverter", report: "no-deadlock: blocked in broken.(*LockInverter).PostBind and broken.(*LockInverter).Reserve", locks: true},
	{fuzz: "FuzzTicketBinder", report: "unique-tickets: a ticket given out twice", locks: true},
}

// fails runs a command that must exit 1 and print each of the phrases.
func fails(t *testing.T, command []string, phrases ...string) {
	t.Helper()
	output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	var exit *exec.ExitError
	missing := slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(string(output), phrase) })
	if !errors.As(err, &exit) || exit.ExitCode() != 1 || missing {
		t.Fatalf("%v: got %v, want exit 1 and %q\n%s", command, err, phrases, output)
	}
	t.Logf("%s", output)
}

func TestCaughtByStress(t *testing.T) {
	stress := filepath.Join(t.TempDir(), "stress")
	build := exec.Command("go", "build", "-o", stress, "./cmd/stress")
	build.Dir = filepath.Join("..", "..")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, m := range mistakes {
		t.Run(m.fuzz, func(t *testing.T) {
			if (m.race || m.locks) && !*everyBuild {
				t.Skip("needs another build: run `make examples`")
			}
			rule, _, _ := strings.Cut(m.report, ":")
			command := []string{stress, "run", ".", "--fuzz", m.fuzz, "--rule", rule, "--fail-fast", "--seed", "1", "--scenarios", "20000", "--out", t.TempDir()}
			if m.race {
				command = append(command, "--race")
			} else if !*everyBuild {
				command = append(command, "--locks=false")
			}
			fails(t, command, "signature: "+m.report, "passes without your plugin")
		})
	}
}

func TestCaughtByGoFuzz(t *testing.T) {
	if !*everyBuild {
		t.Skip("needs another build: run `make examples`")
	}
	for _, m := range slices.DeleteFunc(slices.Clone(mistakes), func(m mistake) bool { return m.locks }) {
		t.Run(m.fuzz, func(t *testing.T) {
			t.Cleanup(func() {
				if err := os.RemoveAll("testdata"); err != nil {
					t.Error(err)
				}
			})
			test := []string{"go", "test", "-vet=off", "-run", "^" + m.fuzz + "$"}
			if m.race {
				test = append(test, "-race")
			}
			// With -run the fixed inputs would come first, and catch most of these.
			fails(t, append(slices.Clone(test), "-run", "^$", "-fuzz", "^"+m.fuzz+"$", "-fuzztime", "5m"), "signature: "+m.report, "replay: stress replay testdata/schedshake/"+m.fuzz)
			fails(t, test, "replay: stress replay testdata/schedshake/"+m.fuzz)
		})
	}
}
