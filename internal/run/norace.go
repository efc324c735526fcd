//go:build !race

package run

// RaceDetector reports whether this binary was built with -race.
const RaceDetector = false

func hideSync()       {}
func showSync()       {}
func raceErrors() int { return 0 }
