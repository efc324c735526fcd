// Package race compares how soon searches with and without feedback find the same bugs.
package race

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// Mode is what a search does without, as --without-feedback takes it.
type Mode string

// Modes returns the guided search, and then each of a list that is separated by spaces.
func Modes(list string) []Mode {
	modes := []Mode{""}
	for _, mode := range strings.Fields(list) {
		modes = append(modes, Mode(mode))
	}
	return modes
}

// Usage describes that list.
const Usage = "also measure searches without these kinds of feedback, such as \"code,order,trace order\" for a blind one and one with no orders"

// Flag is for stress run.
func (m Mode) Flag() string { return "--without-feedback=" + string(m) }

func (m Mode) String() string {
	if m == "" {
		return "Guided"
	}
	return "Without " + strings.ReplaceAll(string(m), ",", ", ")
}

// Missed is the time of a campaign that did not find the bug.
var Missed = math.Inf(1)

// Times holds the seconds that each campaign took to one bug.
type Times []float64

// Median is Missed unless most campaigns found it.
func (t Times) Median() float64 { return slices.Sorted(slices.Values(t))[len(t)/2] }

func (t Times) String() string {
	found := len(slices.DeleteFunc(slices.Clone(t), func(seconds float64) bool { return seconds == Missed }))
	if t.Median() == Missed {
		return fmt.Sprintf("missed (%d of %d)", found, len(t))
	}
	return fmt.Sprintf("%.1f s (%d of %d)", t.Median(), found, len(t))
}

// Gains has a line for each mode but the first: the geometric mean of how many times longer it took. It takes a row
// for each bug, with a column for each mode. A bug that both missed is left out, and any other miss counts as the limit.
func Gains(modes []Mode, rows [][]Times, limit time.Duration) (text string) {
	for column, mode := range modes[1:] {
		sum, bugs := 0.0, 0
		for _, row := range rows {
			if guided, other := row[0].Median(), row[column+1].Median(); guided != Missed || other != Missed {
				sum, bugs = sum+math.Log(min(other, limit.Seconds())/min(guided, limit.Seconds())), bugs+1
			}
		}
		text += fmt.Sprintf("%s, the search takes %.2f times as long, over %d bugs.\n", mode, math.Exp(sum/float64(max(bugs, 1))), bugs)
	}
	return text
}
