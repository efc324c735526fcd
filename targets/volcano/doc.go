// Package volcano runs the real Volcano scheduler as a target:
//
//	func FuzzVolcano(f *testing.F) {
//		harness.Fuzz(f, volcano.Scheduler())
//	}
//
// The scheduler's configuration is the key volcano-scheduler.conf of a ConfigMap in the
// simulated cluster. A scenario whose starting state has none draws its own.
//
// Running it changes process-wide state: klog is silenced, stacks are limited to 8 MiB,
// and Volcano's options and actions are registered anew.
package volcano
