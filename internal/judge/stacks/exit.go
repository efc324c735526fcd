package stacks

import (
	"regexp"
	"strings"
)

var (
	// An error of klog's has its source, and if it is structured a constant message in quotes.
	klogError = regexp.MustCompile(`^[EF]\d{4} [\d:.]+ +\d+ (\S+\.go):\d+\] ("[^"\\]+")?`)
	zapFatal  = regexp.MustCompile(`(?m)\tFATAL\t(?:\S+\t)?\S+\.go:\d+\t([^\t\n]+)`)
)

// explainExit tells one exit from another by the error that was logged just before it.
func (c *Crash) explainExit(output string) {
	output = strings.TrimSpace(output)
	last := output[strings.LastIndex(output, "\n")+1:]
	reason := ""
	if match := klogError.FindStringSubmatch(last); match != nil && match[2] != "" {
		reason = match[2]
	} else if match != nil {
		reason = "an error in " + match[1]
	} else if match := zapFatal.FindStringSubmatch(output); match != nil {
		reason = `"` + match[1] + `"`
	}
	if reason != "" {
		c.Kind, c.Cause = "exit after "+reason, c.Cause+" after "+reason
	}
}
