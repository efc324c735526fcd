package stacks

import (
	"regexp"
	"slices"
	"strings"
)

// Alteration is a report of client-go's mutation detector.
type Alteration struct {
	Kind string
	// Field reads like "status.conditions". It is empty if the report does not show it.
	Field string
	// Lines holds what the cached object gained, after a plus, and lost, after a minus.
	Lines []string
	// Harmless says that only the text changed which a quantity keeps of itself.
	Harmless bool
}

var (
	alteredHeader = regexp.MustCompile(`(?m)^CACHE (.*)\[\d+\] ALTERED!\n`)
	// Two dumps of equal objects differ in these.
	incidental   = regexp.MustCompile(`\(0x[0-9a-f]+\)|\(len=\d+( cap=\d+)?\) |\(cap=\d+\) |,$`)
	fieldLine    = regexp.MustCompile(`^(\w+): \(`)
	quantityText = regexp.MustCompile(`^[+-] s: \(string\) `)
)

// ParseAlterations reads the detector's reports. Each shows the cached object and its
// original as two columns of text.
func ParseAlterations(output string) (all []Alteration) {
	for _, place := range alteredHeader.FindAllStringSubmatchIndex(output, -1) {
		cache := output[place[2]:place[3]]
		a := Alteration{Kind: cache[strings.LastIndex(cache, ".")+1:]}
		table, _, _ := strings.Cut(output[place[1]:], "\n\n")
		a.compare(strings.Split(table, "\n"))
		all = append(all, a)
	}
	return all
}

func (a *Alteration) compare(rows []string) {
	opening, _, _ := strings.Cut(rows[0], ")")
	width := strings.LastIndex(rows[0], opening+")")
	if width <= 0 {
		return
	}
	var left, right []string
	for _, row := range rows {
		// The columns are aligned by characters.
		cells := []rune(row)
		left, right = append(left, string(cells[:min(width, len(cells))])), append(right, string(cells[min(width, len(cells)):]))
	}
	cached, original := dumpLines(left), dumpLines(right)
	var fields []string
	note := func(mark string, lines, others []dumpLine) {
		// Maps are dumped in any order, so only the number of each line counts.
		spare := map[dumpLine]int{}
		for _, line := range others {
			spare[line]++
		}
		for _, line := range lines {
			if spare[line]--; spare[line] < 0 {
				if a.Lines = append(a.Lines, mark+line.text); !quantityText.MatchString(mark + line.text) {
					fields = append(fields, line.field)
				}
			}
		}
	}
	note("+ ", cached, original)
	note("- ", original, cached)
	if a.Harmless = len(a.Lines) > 0 && len(fields) == 0; len(fields) > 0 {
		a.Field = slices.Min(fields)
	}
}

// dumpLine is a line, and the first two names of the path to it.
type dumpLine struct{ field, text string }

func dumpLines(column []string) (lines []dumpLine) {
	var indent int
	var outer, field string
	for _, cell := range column {
		text := strings.TrimSpace(cell)
		if text == "" {
			continue
		}
		depth := len(cell) - len(strings.TrimLeft(cell, " "))
		if indent == 0 {
			indent = depth
		}
		if match := fieldLine.FindStringSubmatch(text); match != nil && depth == indent {
			outer = jsonName(match[1])
			field = outer
		} else if match != nil && depth == 2*indent && (outer == "metadata" || outer == "spec" || outer == "status") {
			field = outer + "." + jsonName(match[1])
		} else if depth <= indent {
			field = outer
		}
		lines = append(lines, dumpLine{field, incidental.ReplaceAllString(text, "")})
	}
	return lines
}

func jsonName(goName string) string {
	switch {
	case goName == "ObjectMeta":
		return "metadata"
	case goName == strings.ToUpper(goName):
		return strings.ToLower(goName)
	}
	return strings.ToLower(goName[:1]) + goName[1:]
}
