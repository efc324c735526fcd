package ci

import (
	"fmt"

	"github.com/schedshake/schedshake/internal/output/report"
)

// These keep a step's summary within GitHub's limit of 1 MiB.
const (
	maxShown     = 50
	maxShownSize = 8 << 10
)

func stepSummary(s report.Summary, text func(report.Finding) string) string {
	fresh, verdict := s.New(), "no new findings"
	switch {
	case len(fresh) > 0:
		verdict = fmt.Sprintf("new findings: %d", len(fresh))
	case len(s.Incomplete) > 0:
		verdict = "incomplete"
	case s.Shortfall() != "":
		verdict = "proved nothing, since " + report.Code(s.Shortfall())
	}
	page := fmt.Sprintf("## schedshake: %s\n\n%s\n\n", verdict, report.CodeBlock("text", s.Text(), maxShownSize))
	for _, f := range fresh[:min(len(fresh), maxShown)] {
		page += fmt.Sprintf("### %s\n\nHits: %d. Repro: %s.\n\n%s\n\n", report.Code(f.Signature), f.Hits, report.Code(f.Repro), report.CodeBlock("text", text(f), maxShownSize))
	}
	return page
}
