package export

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/output/evidence"
	"github.com/schedshake/schedshake/internal/output/report"
)

var (
	//go:embed page.html
	pageText     string
	pageTemplate = template.Must(template.New("page").Parse(pageText))
)

// These keep a page under 4 MiB, even if all its text has to be escaped.
const (
	maxPageEvents = 800
	maxTitle      = 120
	maxDetail     = 8 << 10
	detailBudget  = 400 << 10
	// maxGoroutines is as many lanes as fit a screen beside the others.
	maxGoroutines = 4
	// burst joins what one goroutine logs in one go.
	burst = 50 * time.Microsecond
)

type page struct {
	Title, Message string
	Failed         bool
	Facts, Gaps    []string
	Lanes          []string
	Rows           []row
	Steps, State   string
}

// row is one instant. Each lane has a cell, and a violation has the row to itself.
type row struct {
	Time      string
	Cells     []cell
	Violation *cell
}

type cell struct {
	Kind          evidence.Kind
	Title, Detail string
	// Busy is the kind of the earlier event that still lasts, if any.
	Busy evidence.Kind
}

var laneOf = map[evidence.Kind]string{
	evidence.Step: "Steps", evidence.Fault: "Faults", evidence.Pause: "Pauses", evidence.Cluster: "API calls", evidence.Call: "API calls",
	evidence.Attempt: "Scheduling cycles",
}

// HTML returns one page that needs nothing else, with time running down its lanes.
func HTML(s scenario.Scenario, trace evidence.Trace) ([]byte, error) {
	p := page{
		Title: "No finding", Message: "This run broke no rule that the scenario is about.", Gaps: slices.Clone(trace.Gaps),
		Lanes: []string{"Steps", "Faults", "Pauses", "API calls", "Scheduling cycles"},
		Facts: []string{scheduler(trace)}, Steps: cut(strings.Join(report.Steps(s), "\n"), maxDetail), State: cut(trace.State, maxDetail),
	}
	if f := trace.Finding; f != nil {
		p.Failed, p.Title, p.Message = true, cut(f.Rule, maxTitle), cut(f.Message, maxDetail)
	}
	if len(s.Defects) > 0 {
		p.Facts = append(p.Facts, "defects: "+strings.Join(s.Defects, ", "))
	}
	if len(s.FeatureGates) > 0 {
		p.Facts = append(p.Facts, "gates: "+gates(s))
	}
	p.Facts = append(p.Facts, "times are "+clock(trace))
	events := joinBursts(trace.Events)
	if extra := len(events) - maxPageEvents; extra > 0 {
		// What leads up to the violation matters most.
		end := len(events)
		if i := slices.IndexFunc(events, func(e evidence.Event) bool { return e.Kind == evidence.Violation }); i >= 0 {
			end = min(end, max(maxPageEvents, i+maxPageEvents/10))
		}
		events = events[end-maxPageEvents : end]
		p.Gaps = append(p.Gaps, fmt.Sprintf("%d events far from the violation are left out of this page.", extra))
	}
	p.layOut(events)
	var out bytes.Buffer
	err := pageTemplate.Execute(&out, p)
	return out.Bytes(), err
}

var receiver = regexp.MustCompile(`\w+\.\(\*\w+\)\.`)

// brief leaves of each method its name, so that it fits a lane. The details have the rest.
func brief(text string) string { return receiver.ReplaceAllString(text, "") }

func cut(text string, size int) string {
	if len(text) > size {
		text = strings.ToValidUTF8(text[:size], "") + "…"
	}
	return report.PrintableLines(text)
}

// joinBursts makes one event of the lines that a goroutine logs together.
func joinBursts(all []evidence.Event) (events []evidence.Event) {
	open := map[string]int{}
	for _, event := range all {
		if event.Goroutine == "" {
			if event.Kind != evidence.Attempt {
				clear(open)
			}
			events = append(events, event)
			continue
		}
		if i, ok := open[event.Goroutine]; ok && event.At-events[i].At < burst {
			if len(events[i].Detail) < maxDetail {
				events[i].Detail += "\n" + event.Title
			}
			continue
		}
		event.Detail = event.Title
		if message, err := strconv.QuotedPrefix(event.Title); err == nil {
			event.Title = strings.Trim(message, `"`)
		}
		open[event.Goroutine], events = len(events), append(events, event)
	}
	return events
}

// goroutineLanes gives the busiest goroutines a lane each, and the rest one together.
func goroutineLanes(events []evidence.Event) (lanes []string) {
	counts := map[string]int{}
	for _, event := range events {
		if counts[event.Goroutine]++; event.Goroutine != "" && counts[event.Goroutine] == 1 {
			lanes = append(lanes, event.Goroutine)
		}
	}
	if len(lanes) > maxGoroutines {
		slices.SortStableFunc(lanes, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
		lanes = append(lanes[:maxGoroutines-1], "other goroutines")
	}
	return lanes
}

func (p *page) layOut(events []evidence.Event) {
	p.Lanes = append(p.Lanes, goroutineLanes(events)...)
	lasting := make([]evidence.Event, len(p.Lanes))
	size := max(maxTitle, min(maxDetail, detailBudget/max(len(events), 1)))
	for _, event := range events {
		when := evidence.Clock(event.At)
		heading := strings.TrimSpace(when + " " + event.Goroutine)
		if event.For > 0 {
			heading += ", for " + event.For.String()
		}
		c := cell{Kind: event.Kind, Title: cut(brief(event.Title), maxTitle)}
		if event.Goroutine == "" {
			event.Detail = event.Title + "\n\n" + event.Detail
		} else if more := strings.Count(event.Detail, "\n"); more > 0 {
			c.Title += fmt.Sprintf(" (+%d)", more)
		}
		if event.Kind == evidence.Violation {
			c.Detail = cut(heading+"\n"+event.Detail, 4*maxDetail)
			p.Rows = append(p.Rows, row{Time: when, Violation: &c})
			continue
		}
		c.Detail = cut(heading+"\n"+event.Detail, size)
		lane := slices.Index(p.Lanes, cmp.Or(laneOf[event.Kind], event.Goroutine))
		if lane < 0 {
			lane = len(p.Lanes) - 1
		}
		if last := len(p.Rows) - 1; last < 0 || p.Rows[last].Time != when || p.Rows[last].Violation != nil || p.Rows[last].Cells[lane].Kind != "" {
			next := row{Time: when, Cells: make([]cell, len(p.Lanes))}
			for i, earlier := range lasting {
				if earlier.At+earlier.For > event.At {
					next.Cells[i].Busy = earlier.Kind
				}
			}
			p.Rows = append(p.Rows, next)
		}
		p.Rows[len(p.Rows)-1].Cells[lane] = c
		if event.At+event.For > lasting[lane].At+lasting[lane].For {
			lasting[lane] = event
		}
	}
	for i, lane := range p.Lanes {
		p.Lanes[i] = cut(brief(lane), maxTitle)
	}
}
