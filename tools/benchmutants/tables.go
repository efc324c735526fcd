package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/tools/internal/race"
)

func (r result) String() string {
	switch {
	case r.seconds > 0:
		return fmt.Sprintf("%s in %.1f s by %s", r.fate, r.seconds, r.rule)
	case r.rule != "":
		return fmt.Sprintf("%s by %s", r.fate, r.rule)
	}
	return string(r.fate)
}

func (s score) String() string {
	row := fmt.Sprintf("| %s | %s | %s | %s | %s |", s.Name, s.set, s.Area, s.trigger, s.campaign)
	for _, times := range s.times {
		row += fmt.Sprintf(" %s |", times)
	}
	return row
}

// tables has a row for each mutant, and then the sums for each set and each area, and the gain from feedback.
func tables(scores []score, modes []race.Mode, limit time.Duration) string {
	lines := []string{"| Mutant | Set | Area | With its trigger | In a campaign |", "|---|---|---|---|---|"}
	for _, mode := range modes[:len(scores[0].times)] {
		lines[0], lines[1] = lines[0]+fmt.Sprintf(" %s |", mode), lines[1]+"---|"
	}
	var rows [][]race.Times
	var sets, areas []string
	for _, s := range scores {
		lines, sets, areas = append(lines, s.String()), append(sets, s.set), append(areas, s.Area)
		if len(s.times) == len(modes) {
			rows = append(rows, s.times)
		}
	}
	lines = append(lines, "", "| Mutants | Number | Caught with their trigger | Masked | Caught in a campaign |", "|---|---|---|---|---|")
	distinct := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	for _, group := range slices.Concat([]string{"all"}, distinct(sets), distinct(areas)) {
		count := func(test func(score) bool) (n int) {
			for _, s := range scores {
				if slices.Contains([]string{"all", s.set, s.Area}, group) && test(s) {
					n++
				}
			}
			return n
		}
		lines = append(lines, fmt.Sprintf("| %s | %d | %d | %d | %d |", group, count(func(score) bool { return true }),
			count(func(s score) bool { return s.trigger.fate == caught }), count(func(s score) bool { return s.trigger.fate == masked }),
			count(func(s score) bool { return s.campaign.fate == caught })))
	}
	return strings.Join(lines, "\n") + "\n\n" + race.Gains(modes, rows, limit)
}
