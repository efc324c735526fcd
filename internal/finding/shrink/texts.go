package shrink

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/private"
)

// replaceTexts puts neutral texts in place of the user's own. A name cannot be dropped, but a
// failure seldom needs that name.
func (k *shrinker) replaceTexts(texts map[string]string) {
	try := func(replacements map[string]string) bool {
		return k.try(func(s *scenario.Scenario) { *s = private.Replace(*s, replacements) })
	}
	present, neutral := private.Present(k.best, texts), map[string]string{}
	for i, text := range present {
		// The numbers keep the order of the names, which breaks ties.
		switch _, err := resource.ParseQuantity(text); {
		case err == nil && len(text) <= longestAmount:
		case strings.Contains(text, "/") && len(validation.IsQualifiedName(text)) == 0:
			neutral[text] = fmt.Sprintf("example.com/x%02d", i)
		default:
			neutral[text] = fmt.Sprintf("%s-%02d", strings.ToLower(cmp.Or(texts[text], "x")), i)
		}
	}
	if len(neutral) == 0 || try(neutral) {
		return
	}
	for _, text := range slices.Sorted(maps.Keys(neutral)) {
		// What matters may be whether the name sorts before or after one that a step has.
		prefixes := []string{"", "a", "z"}
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return try(map[string]string{text: prefix + neutral[text]}) }) && strings.Contains(text, "\n") {
			// Of a file that the scheduler reads, some lines are needed.
			current := text
			minimize(slices.Collect(strings.Lines(text)), func(lines []string) bool {
				next := cmp.Or(strings.Join(lines, ""), "\n")
				gone := try(map[string]string{current: next})
				if gone {
					current = next
				}
				return gone
			})
		}
	}
}

// longestAmount is the length of "1048576Ki". Longer digits may be an account's number.
const longestAmount = 9
