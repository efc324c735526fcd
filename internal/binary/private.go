package binary

import (
	"fmt"
	"os"
	"regexp"

	"github.com/schedshake/schedshake/internal/format/private"
)

// Argument is a word of a command line as it may be written in a file: its text, and then, if the
// rest may be a secret, the environment variable that stands for that.
type Argument struct {
	Text, Variable string
	secret         string
}

var flagName = regexp.MustCompile(`^--?[a-z][a-z0-9_.-]*(=|$)`)

// PublicArguments is Arguments with a variable for each of the binary's own values that is not
// plainly harmless and names no file.
func (s Spec) PublicArguments() (all []Argument) {
	words := s.Arguments()
	binary := len(words) - len(s.Command)
	for i, word := range words {
		name := flagName.FindString(word)
		value := word[len(name):]
		if _, err := os.Stat(value); i <= binary || err == nil || private.IsHarmless(value) {
			all = append(all, Argument{Text: word})
		} else {
			all = append(all, Argument{name, fmt.Sprint("ARG", i-binary), value})
		}
	}
	return all
}

func (b *binary) Private() (values []string) {
	for _, argument := range b.PublicArguments() {
		values = append(values, argument.secret)
	}
	return values
}
