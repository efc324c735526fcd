// Package harness tests a Kubernetes scheduler against generated orderings of events.
//
// One function is enough:
//
//	func FuzzMyPlugin(f *testing.F) {
//		harness.Fuzz(f, kube.Scheduler(kube.Plugin(myplugin.Name, myplugin.New)))
//	}
//
// Plain `go test` runs a few scenarios and every saved repro, `go test -fuzz` searches,
// and `stress run` searches with worker processes and lock control. [Check] is a short
// search as an ordinary test, and [Replay] is a regression test.
//
// Each scenario runs a fresh scheduler, with its real goroutines, against a simulated
// cluster in virtual time. The rules of package invariants then judge what happened. A
// failure is shrunk to the fewest steps that show it. Scenarios run one at a time in a
// process, even from parallel tests.
package harness
