package binary

import (
	"slices"
	"strings"
)

const (
	kubeconfigPlaceholder = "{kubeconfig}"
	// ConfigPlaceholder stands for a file with the scheduler configuration that a scenario brings.
	ConfigPlaceholder = "{config}"
)

func Mentions(command []string, placeholder string) bool {
	return slices.ContainsFunc(command[1:], func(word string) bool { return strings.Contains(word, placeholder) })
}

// Option is what may be a flag of the binary. Without its help text we cannot tell whether
// the next word is its value.
type Option struct {
	Name, Value string
	// Word is the index of the word that ends in the value.
	Word int
}

func options(command []string) (all []Option) {
	for i, word := range command {
		if i == 0 || !strings.HasPrefix(word, "-") {
			continue
		}
		name, value, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
		o := Option{Name: strings.ReplaceAll(name, "_", "-"), Value: value, Word: i}
		if !joined && i+1 < len(command) && !strings.HasPrefix(command[i+1], "-") {
			o.Value, o.Word = command[i+1], i+1
		}
		all = append(all, o)
	}
	return all
}

func OptionsNamed(command []string, name string) []Option {
	return slices.DeleteFunc(options(command), func(o Option) bool { return o.Name != name })
}

// LastOption returns the one that counts, or one with no value.
func LastOption(command []string, name string) Option {
	all := append([]Option{{}}, OptionsNamed(command, name)...)
	return all[len(all)-1]
}
