//go:build !linux

package binary

// Only Linux lets a process adopt its descendants, and shows their threads cheaply. Elsewhere
// the process group is what ends, and waits do not stretch.

func adoptOrphans() {}

func killOrphans() {}

func busy(int) bool { return false }
