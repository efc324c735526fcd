package locks_test

import (
	"strings"
	"testing"
)

func TestChoicesFollowTheSeed(t *testing.T) {
	first := plain.run(t, "choices", "0")
	plain.expect(t, first, "choices", "0")
	plain.expect(t, first, "choices-later", "0")
	racy.expect(t, first, "choices", "0")
	expectEachLineVaries(t, first, func(seed string) string { return plain.run(t, "choices", seed) })
}

func TestChoicesAreRandomAfterStop(t *testing.T) {
	stock := func(string) string { return plain.run(t, "choices-stock", "0") }
	expectEachLineVaries(t, stock(""), stock)
}

// expectEachLineVaries takes many tries since a map has few orders to choose from.
func expectEachLineVaries(t *testing.T, first string, run func(seed string) string) {
	t.Helper()
	others := "\n"
	const seeds = "123456789"
	for _, seed := range seeds {
		others += run(string(seed)) + "\n"
	}
	lines := strings.Split(first, "\n")
	if len(lines) != 7 {
		t.Fatalf("want seven kinds of choice, got:\n%s", first)
	}
	for _, line := range lines {
		if strings.Count(others, "\n"+line+"\n") == len(seeds) {
			t.Errorf("never varies: %s", line)
		}
	}
}

func TestRunOrderIgnoresRealTime(t *testing.T) {
	calm := plain.run(t, "calm", "1")
	plain.expect(t, calm, "disturbed", "1")
	racy.expect(t, calm, "disturbed", "1")
	if calm == plain.run(t, "calm", "2") {
		t.Error("two seeds gave one order")
	}
}

func TestWatchdogRunsBesideSpinner(t *testing.T) {
	plain.expect(t, "watchdog ran", "spin", "1")
}

func TestCorrectProgramsStillEnd(t *testing.T) {
	plain.expect(t, "busy wait ended\nstarved waiter served: true\nsystem call ended", "progress", "1")
}

func TestTemporaryNamesStayRandom(t *testing.T) {
	if first := plain.run(t, "tempfiles", "1"); first == plain.run(t, "tempfiles", "1") {
		t.Errorf("two processes chose the same names:\n%s", first)
	}
}

func TestNamesSurviveRebuilds(t *testing.T) {
	const want = `
RLock in store.(*Store).get < store.(*Store).Get < main.operations
RUnlock in store.(*Store).get < store.(*Store).Get < main.operations
Lock in store.(*Store).Set < main.operations
Unlock in store.(*Store).Set < main.operations
Lock in store.Toucher < main.operations
Unlock in store.Toucher < main.operations
TryLock in main.deferInLoop < main.operations
Unlock in main.deferInLoop < main.operations
TryRLock in main.try < main.operations
TryLock in main.try < main.operations
RUnlock in main.try < main.operations
Lock in main.await < main.operations
Cond.Wait in main.await < main.operations
Unlock in main.await < main.operations`
	for name, build := range map[string]toy{"plain": plain, "moved and not inlined": moved, "race": racy} {
		t.Run(name, func(t *testing.T) {
			build.expect(t, want, "names", "1")
			inStore, _, _ := strings.Cut(want, "TryLock")
			build.expect(t, inStore, "names-in-store", "1")
		})
	}
}

func TestPauseExposesCheckThenAct(t *testing.T) {
	plain.expect(t, "winners: 1", "gap", "1")
	plain.expect(t, "winners: 2", "gap", "1", "Lock in store.(*Store).Set < main.gap")
}

func TestKnownPointsAllocateNothing(t *testing.T) {
	plain.expect(t, "allocations: 0", "allocations", "1")
}

func TestWaits(t *testing.T) {
	const leak = "panic: deadlock: main bubble goroutine has exited but blocked goroutines remain"
	for _, test := range []struct{ name, program, pause, want string }{
		{"inversion that is not hit", "inversion", "", "waits: 0"},
		{"inversion", "inversion", "Lock in main.inner < main.outer", `waits: 2
ab (Lock in main.inner) waits for ba (Lock in main.outer) exited=false pending=false
ba (Lock in main.inner) waits for ab (Lock in main.outer) exited=false pending=false
` + leak},
		{"reader behind a writer", "readers", "", `waits: 2
writer (Lock in main.readers) waits for reader (RLock in main.readers) exited=false pending=false
reader (RLock in main.readers) waits for writer (Lock in main.readers) exited=false pending=true
` + leak},
		{"holder has exited", "abandoned", "", `waits: 1
waiter (Lock in main.inner) waits for leaver (Lock in main.abandoned) exited=true pending=false
` + leak},
		{"time goes on behind a Once", "once", "", "waits: 0"},
		{"time stands for an outside holder", "outsider", "", "waited 0s\nwaited 0s"},
	} {
		t.Run(test.name, func(t *testing.T) {
			plain.expect(t, test.want, test.program, "1", test.pause)
			racy.expect(t, test.want, test.program, "1", test.pause)
		})
	}
}

func TestRacesAreNotHidden(t *testing.T) {
	for _, program := range []string{"race-timer", "race-pool", "race-hook"} {
		output := racy.run(t, program, "1", "everywhere")
		if strings.Count(output, "WARNING: DATA RACE") != 1 || !strings.Contains(output, "main.race.func2") {
			t.Errorf("%s: want one report, of the planted race, got:\n%s", program, output)
		}
	}
}

func TestSynchronisedProgramsStaySilent(t *testing.T) {
	racy.expect(t, "", "synchronised", "1")
	racy.expect(t, "", "synchronised", "1", "everywhere")
}

func TestGlobalsFollowEachScenariosTime(t *testing.T) {
	plain.expect(t, "3 1m2s\n3 1m2s", "globals", "1")
}
