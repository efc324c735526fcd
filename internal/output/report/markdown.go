package report

import (
	"fmt"
	"strings"
)

// Markdown has no escape that every renderer honours, but nothing is special in code.
// So users' text always goes into code, behind more backticks than it has in a row.
func fence(text string, least int) string {
	mark := strings.Repeat("`", least)
	for strings.Contains(text, mark) {
		mark += mark
	}
	return mark
}

// Code returns a line of text as inline Markdown code.
func Code(text string) string {
	mark := fence(text, 1)
	if text = Printable(text); len(mark) > 1 || text == "" {
		text = " " + text + " "
	}
	return mark + text + mark
}

// CodeBlock returns text as a Markdown code block, cut to about a size.
func CodeBlock(language, text string, size int) string {
	if len(text) > size {
		text = fmt.Sprintf("%s\n... and %d more bytes", strings.ToValidUTF8(text[:size], ""), len(text)-size)
	}
	mark := fence(text, 3)
	return mark + language + "\n" + PrintableLines(strings.TrimRight(text, "\n")) + "\n" + mark
}
