package generate

import (
	"fmt"
	"math"

	"k8s.io/apimachinery/pkg/api/resource"
)

// schema is a part of a CRD. What it lacks reads as empty.
type schema map[string]any

func (s schema) child(name string) schema {
	child, _ := s[name].(map[string]any)
	return child
}

func (s schema) text(name string) string {
	text, _ := s[name].(string)
	return text
}

func (s schema) list(name string) []any {
	list, _ := s[name].([]any)
	return list
}

func (s schema) number(name string, otherwise int64) int64 {
	if amount, ok := amountOf(s[name]); ok {
		return amount.Value()
	}
	return otherwise
}

func amountOf(value any) (resource.Quantity, bool) {
	amount, err := resource.ParseQuantity(fmt.Sprint(value))
	return amount, err == nil
}

// isAmount reports whether it is that of a quantity.
func (s schema) isAmount() bool {
	return s["x-kubernetes-int-or-string"] == true && s["pattern"] != nil
}

func (s schema) clamp(n int64) int64 {
	return min(max(n, s.number("minimum", math.MinInt64)), s.number("maximum", math.MaxInt64))
}

// identity returns what sets an item apart from the others of its list.
func (s schema) identity(item any) any {
	fields, ok := item.(map[string]any)
	keys := s.list("x-kubernetes-list-map-keys")
	if len(keys) == 0 && fields["name"] != nil {
		keys = []any{"name"}
	}
	if !ok || len(keys) == 0 {
		return item
	}
	var values []any
	for _, key := range keys {
		values = append(values, fields[fmt.Sprint(key)])
	}
	return values
}

// hasRules reports whether any part has CEL rules, which the simulated cluster does not check.
func (s schema) hasRules() bool {
	for name := range s {
		if name == "x-kubernetes-validations" || s.child(name).hasRules() {
			return true
		}
	}
	return false
}
