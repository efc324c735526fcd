// Package kube runs the real kube-scheduler, with the user's plugins, as a target:
//
//	func FuzzMyPlugin(f *testing.F) {
//		harness.Fuzz(f, kube.Scheduler(kube.Plugin(myplugin.Name, myplugin.New)))
//	}
//
// It builds against whichever of Kubernetes 1.35 to 1.38 the user's module
// pins, and carries a list of the known bugs of those releases.
//
// Running it changes process-wide state: klog is silenced, and feature gates follow
// the scenario.
package kube
