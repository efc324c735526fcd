package program

import (
	"slices"
	"strings"
)

const (
	kubeconfigPlaceholder = "{kubeconfig}"
	// configPlaceholder stands for a file with the scheduler configuration that a scenario brings.
	configPlaceholder = "{config}"
)

func mentions(command []string, placeholder string) bool {
	return slices.ContainsFunc(command[1:], func(word string) bool { return strings.Contains(word, placeholder) })
}

// option is what may be a flag of the binary. Without its help text we cannot tell whether
// the next word is its value.
type option struct {
	name, value string
	// word is the index of the word that ends in the value.
	word int
}

func options(command []string) (all []option) {
	for i, word := range command {
		if i == 0 || !strings.HasPrefix(word, "-") {
			continue
		}
		name, value, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
		o := option{name: strings.ReplaceAll(name, "_", "-"), value: value, word: i}
		if !joined && i+1 < len(command) && !strings.HasPrefix(command[i+1], "-") {
			o.value, o.word = command[i+1], i+1
		}
		all = append(all, o)
	}
	return all
}

func optionsNamed(command []string, name string) []option {
	return slices.DeleteFunc(options(command), func(o option) bool { return o.name != name })
}

// lastOption returns the one that counts, or one with no value.
func lastOption(command []string, name string) option {
	all := append([]option{{}}, optionsNamed(command, name)...)
	return all[len(all)-1]
}
