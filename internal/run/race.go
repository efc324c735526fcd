//go:build race

package run

import "runtime"

// RaceDetector reports whether this binary was built with -race.
const RaceDetector = true

func hideSync()       { runtime.RaceDisable() }
func showSync()       { runtime.RaceEnable() }
func raceErrors() int { return runtime.RaceErrors() }
